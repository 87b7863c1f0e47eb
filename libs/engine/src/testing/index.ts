export * from '../conformance/scripted-dice';
export * from './alterations';
export * from './card-duel';
export * from './reseal';
export * from './resolve';
export * from './shipped-content';
