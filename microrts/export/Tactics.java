package stratagem.export;

import java.util.List;
import rts.UnitAction;
import rts.units.Unit;
import rts.units.UnitType;

/** The actions that both languages' commands come down to. Null is no action. */
final class Tactics {
    private Tactics() {}

    /** A step towards (x, y), even while the engine allows no moves. */
    static UnitAction stepRegardless(Turn turn, Unit unit, int x, int y, int range) {
        Paths.Path path = turn.paths().find(unit, x, y, range);
        return path == null ? null : new UnitAction(UnitAction.TYPE_MOVE, path.first.ordinal());
    }

    static UnitAction step(Turn turn, Unit unit, int x, int y, int range) {
        return turn.frozen ? null : stepRegardless(turn, unit, x, y, range);
    }

    static UnitAction approach(Turn turn, Unit unit, Unit target, int range) {
        return target == null ? null : step(turn, unit, target.getX(), target.getY(), range);
    }

    /** Strikes the target if it is in range, and otherwise approaches it. */
    static UnitAction attack(Turn turn, Unit unit, Unit target) {
        if (target != null && Units.isWithin(unit, target, unit.getAttackRange())) {
            return new UnitAction(UnitAction.TYPE_ATTACK_LOCATION, target.getX(), target.getY());
        }
        return approach(turn, unit, target, unit.getAttackRange());
    }

    /** Goes to `place`, a pile or a base, and there takes a load or delivers it. */
    static UnitAction haul(Turn turn, Unit worker, Unit place) {
        Direction direction = Direction.toNeighbour(worker, place.getX(), place.getY());
        if (direction == null) {
            return approach(turn, worker, place, 1);
        }
        int type = worker.getResources() == 0 ? UnitAction.TYPE_HARVEST : UnitAction.TYPE_RETURN;
        return new UnitAction(type, direction.ordinal());
    }

    /** A production, if those under way leave room for it. This cycle's do not count. */
    static UnitAction produce(Turn turn, UnitType type, Direction direction) {
        boolean affordable = turn.committed == 0 || turn.committed + type.cost <= turn.stock;
        if (direction == null || turn.frozen || !affordable) {
            return null;
        }
        return new UnitAction(UnitAction.TYPE_PRODUCE, direction.ordinal(), type);
    }

    /** Produces in the free neighbour that is nearest to a pile (workers) or to an enemy. */
    static UnitAction trainAnywhere(Turn turn, Unit producer, UnitType type) {
        List<Unit> lures = type.canHarvest ? turn.piles : turn.enemies;
        return produce(turn, type, freeNeighbour(turn, producer, lures, false));
    }

    /** The one nearest to a lure, by Manhattan distance or in a straight line. */
    static Direction freeNeighbour(Turn turn, Unit unit, List<Unit> lures, boolean straight) {
        Direction best = null;
        int least = Integer.MAX_VALUE;
        for (Direction direction : Direction.ALL) {
            int distance = Integer.MAX_VALUE;
            for (Unit lure : lures) {
                int dx = Math.abs(lure.getX() - direction.x(unit));
                int dy = Math.abs(lure.getY() - direction.y(unit));
                distance = Math.min(distance, straight ? dx * dx + dy * dy : dx + dy);
            }
            if (turn.board.isFree(unit, direction) && (best == null || distance < least)) {
                best = direction;
                least = distance;
            }
        }
        return best;
    }
}
