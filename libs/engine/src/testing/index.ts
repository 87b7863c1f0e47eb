export * from './alterations';
export * from './reseal';
export * from './resolve';
export * from './scripted-dice';
export * from './shipped-content';
