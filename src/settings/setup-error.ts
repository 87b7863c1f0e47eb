/** Something about the installation that its operator has to put right. The message says what. */
export class SetupError extends Error {
  override readonly name = 'SetupError';
}
