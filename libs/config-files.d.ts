// The shipped content, as `skald/tactics` and `skald/wargame` import it. It is checked as it is loaded.
declare module '#config/scenarios/*' {
  const scenario: { id: string; name: string; description: string; setup: object };
  export default scenario;
}

declare module '#config/*' {
  const file: object;
  export default file;
}
