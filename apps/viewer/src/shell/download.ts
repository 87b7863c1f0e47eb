export function downloadJson(name: string, json: object): void {
  const href = URL.createObjectURL(new Blob([JSON.stringify(json)], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
