import './shell/no-eval';
import '@mantine/core/styles.css';
import '@mantine/charts/styles.css';
import './shell/page.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { takeTokenFromUrl } from './access/credentials';
import { App } from './shell/app';

takeTokenFromUrl();
// A link that differs only in its fragment does not load the page again.
addEventListener('hashchange', takeTokenFromUrl);

const root = document.getElementById('root');
if (root) {
  createRoot(root).render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
}
