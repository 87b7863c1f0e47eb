export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export function downloadJson(name: string, json: object): void {
  download(name, new Blob([JSON.stringify(json)], { type: 'application/json' }));
}
