export { WargameModule } from './wargame.module';
