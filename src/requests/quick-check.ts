import type { Type } from '@nestjs/common';
import { getMetadataStorage, ValidationTypes } from 'class-validator';

type Check = (dto: Record<string, unknown>) => boolean;

const checksOfDto = new Map<unknown, Check[]>();

/**
 * True only if `validateSync` would find no fault. That gathers and sorts a class's decorators anew for each object, which
 * was 2% of a command's time.
 */
export function isSurelyValid(dto: object): boolean {
  let checks = checksOfDto.get(dto.constructor);
  if (!checks) checksOfDto.set(dto.constructor, (checks = checksOf(dto.constructor as Type)));
  return checks.every((check) => check(dto as Record<string, unknown>));
}

function checksOf(type: Type): Check[] {
  const storage = getMetadataStorage();
  const declared = storage.getTargetValidationMetadatas(type, '', false, false);
  return Object.entries(storage.groupByPropertyName(declared)).map(([property, decorators]): Check => {
    const conditions = decorators.filter(({ type }) => type === ValidationTypes.CONDITIONAL_VALIDATION);
    const rules = decorators.filter((decorator) => !conditions.includes(decorator));
    if (rules.some((rule) => rule.each || rule.validateIf || !rule.constraintCls)) return () => false;
    const validators = rules.flatMap(({ constraintCls, constraints }) =>
      storage.getTargetValidatorConstraints(constraintCls).map(({ instance }) => ({ instance, constraints })),
    );
    return (object) => {
      const value = object[property];
      return (
        conditions.some(
          ({ constraints: [applies] }) => !(applies as (...of: unknown[]) => boolean)(object, value),
        ) ||
        validators.every(
          ({ instance, constraints }) =>
            instance.validate(value, { targetName: type.name, property, object, value, constraints }) ===
            true,
        )
      );
    };
  });
}
