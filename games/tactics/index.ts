export { TacticsModule } from './tactics.module';
