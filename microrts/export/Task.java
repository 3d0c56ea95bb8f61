package stratagem.export;

import rts.UnitAction;
import rts.units.Unit;
import rts.units.UnitType;

/** What a Microlanguage command has told a unit to do. */
interface Task {
    /** The next action towards it; null if there is none. */
    UnitAction action(Turn turn, Unit unit);

    default boolean seeksPath(Unit unit) {
        return true;
    }

    /** Stands for an action of {@link CloseCombat}, which gives its own orders. */
    final class Decided implements Task {
        @Override
        public UnitAction action(Turn turn, Unit unit) {
            return null;
        }
    }

    final class Harvest implements Task {
        @Override
        public UnitAction action(Turn turn, Unit unit) {
            Unit place = Units.Policy.CLOSEST.first(unit.getResources() > 0
                    ? turn.bases
                    : turn.piles, unit);
            return Tactics.haul(turn, unit, place);
        }
    }

    final class Attack implements Task {
        private final Unit target;

        Attack(Unit target) {
            this.target = target;
        }

        @Override
        public UnitAction action(Turn turn, Unit unit) {
            return Tactics.attack(turn, unit, target);
        }

        @Override
        public boolean seeksPath(Unit unit) {
            return !Units.isWithin(unit, target, unit.getAttackRange());
        }
    }

    final class Go implements Task {
        private final int cell;

        Go(int cell) {
            this.cell = cell;
        }

        @Override
        public UnitAction action(Turn turn, Unit unit) {
            return Tactics.step(turn, unit, turn.board.x(cell), turn.board.y(cell), 0);
        }
    }

    abstract class Production implements Task {
        final UnitType type;
        /** Null for anywhere. */
        final Direction direction;

        Production(UnitType type, Direction direction) {
            this.type = type;
            this.direction = direction;
        }
    }

    final class Train extends Production {
        Train(UnitType type, Direction direction) {
            super(type, direction);
        }

        @Override
        public UnitAction action(Turn turn, Unit unit) {
            if (direction != null && turn.board.isFree(unit, direction)) {
                return Tactics.produce(turn, type, direction);
            }
            return Tactics.trainAnywhere(turn, unit, type);
        }

        @Override
        public boolean seeksPath(Unit unit) {
            return false;
        }
    }

    final class Build extends Production {
        Build(UnitType type, Direction direction) {
            super(type, direction);
        }

        /**
         * For a site off the side of the map, the worker heads for the other end of the
         * neighbouring row, and asks for the impossible if it cannot.
         */
        @Override
        public UnitAction action(Turn turn, Unit unit) {
            Board board = turn.board;
            int site =
                    direction == null ? emptySite(board, unit) : board.neighbour(unit, direction);
            UnitAction step = Tactics.step(turn, unit, board.x(site), board.y(site), 1);
            Direction facing = direction == null
                    ? Direction.toNeighbour(unit, board.x(site), board.y(site))
                    : direction;
            if (step != null
                    || facing == null
                    || board.exists(site) && !board.looksFree(unit, facing)) {
                return step;
            }
            return Tactics.produce(turn, type, facing);
        }

        /** The first empty cell on ever wider squares: top, right, bottom, left. -1 if none is. */
        private static int emptySite(Board board, Unit centre) {
            for (int radius = 1; radius < Math.max(board.width, board.height); radius++) {
                for (Direction edge : Direction.ALL) {
                    for (int along = -radius; along <= radius; along++) {
                        int x = centre.getX() + (edge.dx == 0 ? along : edge.dx * radius);
                        int y = centre.getY() + (edge.dy == 0 ? along : edge.dy * radius);
                        int cell = board.cell(x, y);
                        if (board.contains(x, y)
                                && !board.isWall(cell)
                                && !board.isOccupied(cell)) {
                            return cell;
                        }
                    }
                }
            }
            return -1;
        }
    }
}
