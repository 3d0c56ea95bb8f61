package stratagem.export;

import java.util.List;
import java.util.Locale;
import rts.units.Unit;

/** Questions about units. Of equal answers, the first in the engine's list is given. */
final class Units {
    private Units() {}

    static boolean is(Unit unit, String type) {
        return unit.getType().name.equals(type);
    }

    static int count(List<Unit> units, String type) {
        int count = 0;
        for (Unit unit : units) {
            count += is(unit, type) ? 1 : 0;
        }
        return count;
    }

    static int manhattan(Unit unit, int x, int y) {
        return Math.abs(unit.getX() - x) + Math.abs(unit.getY() - y);
    }

    /** Whether an offset is no longer than `range`, in a straight line. */
    static boolean isWithin(long dx, long dy, long range) {
        return range >= 0 && dx * dx + dy * dy <= range * range;
    }

    static boolean isWithin(Unit one, Unit other, int range) {
        return isWithin(one.getX() - other.getX(), one.getY() - other.getY(), range);
    }

    static Unit firstWithin(List<Unit> units, Unit from, int range) {
        for (Unit unit : units) {
            if (isWithin(unit, from, range)) {
                return unit;
            }
        }
        return null;
    }

    /** Whether `target` is in the attack range of one of `units`. Buildings have a range too. */
    static boolean anyReaches(List<Unit> units, Unit target) {
        for (Unit unit : units) {
            if (isWithin(unit, target, unit.getAttackRange())) {
                return true;
            }
        }
        return false;
    }

    static int mostDamage(List<Unit> units) {
        int most = 0;
        for (Unit unit : units) {
            most = Math.max(most, unit.getMaxDamage());
        }
        return most;
    }

    static int fewestHitPoints(List<Unit> units) {
        int fewest = Integer.MAX_VALUE;
        for (Unit unit : units) {
            fewest = Math.min(fewest, unit.getHitPoints());
        }
        return fewest;
    }

    /** How a target is chosen. */
    enum Policy {
        CLOSEST, FARTHEST, STRONGEST, WEAKEST, LESSHEALTHY, MOSTHEALTHY;

        /** Above any distance, so that distance only breaks ties. */
        private static final long WEIGHT = 1 << 20;

        static Policy named(String name) {
            return valueOf(name.toUpperCase(Locale.ROOT));
        }

        /** The first of the best; null if there are no units. */
        Unit first(List<Unit> units, Unit from) {
            return choose(units, from, false);
        }

        /** The nearest of the best, other than `from` itself; null if there is none. */
        Unit nearestOther(List<Unit> units, Unit from) {
            return choose(units, from, true);
        }

        private Unit choose(List<Unit> units, Unit from, boolean nearestOther) {
            Unit best = null;
            long least = Long.MAX_VALUE;
            for (Unit unit : units) {
                int distance = manhattan(unit, from.getX(), from.getY());
                long key = WEIGHT * rank(unit, distance) + (nearestOther ? distance : 0);
                if (key < least && !(nearestOther && unit == from)) {
                    best = unit;
                    least = key;
                }
            }
            return best;
        }

        private int rank(Unit unit, int distance) {
            switch (this) {
                case CLOSEST: return distance;
                case FARTHEST: return -distance;
                case STRONGEST: return -unit.getMaxDamage();
                case WEAKEST: return unit.getMaxDamage();
                case LESSHEALTHY: return unit.getMaxHitPoints();
                default: return -unit.getMaxHitPoints();
            }
        }
    }
}
