package stratagem.export;

import rts.units.Unit;

/**
 * Finds the paths that the engine's A* finds, in far less time.
 *
 * <p>That search expands the newest of the cells with the least cost plus Manhattan distance, and
 * never revisits a cell. A step changes that sum by 0 or 2, so two stacks replace its sorted list.
 */
final class Paths {
    /** A path's first step and its last cell. */
    static final class Path {
        final Direction first;
        final int end;

        Path(Direction first, int end) {
            this.first = first;
            this.end = end;
        }
    }

    private final Board board;
    /** For each cell, the last search that saw it. */
    private final int[] seen;
    private final Direction[] firstStep;
    /**
     * For each cell, the last search that saw it and failed. Such a search has seen all that can be
     * reached from there, and during a turn cells only close.
     */
    private final int[] region;
    private int[] now;
    private int[] later;
    private int search;

    Paths(Board board) {
        this.board = board;
        seen = new int[board.size];
        firstStep = new Direction[board.size];
        region = new int[board.size];
        now = new int[board.size];
        later = new int[board.size];
    }

    /** A path to within `range` of (x, y); null if the unit is there already or there is none. */
    Path find(Unit unit, int x, int y, int range) {
        if (Units.isWithin(x - unit.getX(), y - unit.getY(), range)
                || isCutOff(unit, x, y, range)) {
            return null;
        }
        search++;
        int start = board.cell(unit.getX(), unit.getY());
        now[0] = start;
        int nowCount = 1;
        int laterCount = 0;
        while (nowCount + laterCount > 0) {
            if (nowCount == 0) {
                int[] empty = now;
                now = later;
                later = empty;
                nowCount = laterCount;
                laterCount = 0;
            }
            int cell = now[--nowCount];
            int cellX = board.x(cell);
            int cellY = board.y(cell);
            if (Units.isWithin(x - cellX, y - cellY, range)) {
                return new Path(firstStep[cell], cell);
            }
            for (Direction step : Direction.ALL) {
                int next = cell + board.cell(step.dx, step.dy);
                if (board.isPassable(cellX + step.dx, cellY + step.dy) && seen[next] != search) {
                    seen[next] = search;
                    firstStep[next] = cell == start ? step : firstStep[cell];
                    if (step.dx * (x - cellX) + step.dy * (y - cellY) > 0) {
                        now[nowCount++] = next;
                    } else {
                        later[laterCount++] = next;
                    }
                }
            }
        }
        for (int cell = 0; cell < board.size; cell++) {
            region[cell] = seen[cell] == search ? search : region[cell];
        }
        return null;
    }

    /** Whether earlier failures show that no exit of the unit leads to a cell of the goal. */
    private boolean isCutOff(Unit unit, int x, int y, int range) {
        for (Direction exit : Direction.ALL) {
            if (!board.isPassable(exit.x(unit), exit.y(unit))) {
                continue;
            }
            int own = region[board.neighbour(unit, exit)];
            for (int dy = -range; dy <= range; dy++) {
                for (int dx = -range; dx <= range; dx++) {
                    boolean isEnd =
                            Units.isWithin(dx, dy, range) && board.isPassable(x + dx, y + dy);
                    if (isEnd && region[board.cell(x + dx, y + dy)] == own) {
                        return false;
                    }
                }
            }
        }
        return true;
    }
}
