package stratagem.export;

import rts.GameState;
import rts.PhysicalGameState;
import rts.UnitAction;
import rts.units.Unit;

/**
 * What is in each cell during one turn. Cells are numbered row by row, as in the engine, so a
 * point just off the side of the map has the number of a cell in the neighbouring row.
 */
final class Board {
    private static final byte WALL = 1;
    private static final byte UNIT = 2;
    /** The target of a move or production under way. */
    private static final byte PENDING = 4;
    /** The target of one of this turn's orders. */
    private static final byte CHOSEN = 8;

    final int width;
    final int height;
    final int size;
    private final byte[] marks;

    Board(GameState state) {
        PhysicalGameState map = state.getPhysicalGameState();
        width = map.getWidth();
        height = map.getHeight();
        size = width * height;
        marks = new byte[size];
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                marks[cell(x, y)] =
                        map.getTerrain(x, y) == PhysicalGameState.TERRAIN_NONE ? 0 : WALL;
            }
        }
        for (Unit unit : map.getUnits()) {
            mark(cell(unit.getX(), unit.getY()), UNIT);
            UnitAction action = state.getUnitAction(unit);
            if (action != null && claimsCell(action)) {
                mark(target(unit, action), PENDING);
            }
        }
    }

    static boolean claimsCell(UnitAction action) {
        return action.getType() == UnitAction.TYPE_MOVE
                || action.getType() == UnitAction.TYPE_PRODUCE;
    }

    /** The cell that a move or production needs. */
    int target(Unit unit, UnitAction action) {
        return neighbour(unit, Direction.ALL[action.getDirection()]);
    }

    int neighbour(Unit unit, Direction direction) {
        return cell(direction.x(unit), direction.y(unit));
    }

    int cell(int x, int y) {
        return x + y * width;
    }

    int x(int cell) {
        return cell % width;
    }

    int y(int cell) {
        return cell / width;
    }

    boolean contains(int x, int y) {
        return x >= 0 && x < width && y >= 0 && y < height;
    }

    boolean exists(int cell) {
        return cell >= 0 && cell < size;
    }

    boolean isWall(int cell) {
        return (marks[cell] & WALL) != 0;
    }

    boolean isOccupied(int cell) {
        return (marks[cell] & UNIT) != 0;
    }

    /** Whether (x, y) is on the map and free of walls, units and actions under way. */
    boolean isFree(int x, int y) {
        return contains(x, y) && (marks[cell(x, y)] & ~CHOSEN) == 0;
    }

    boolean isFree(Unit unit, Direction direction) {
        return isFree(direction.x(unit), direction.y(unit));
    }

    /** Off the side, the engine sees the walls and claims of the neighbouring row, but no units. */
    boolean looksFree(Unit unit, Direction direction) {
        if (contains(direction.x(unit), direction.y(unit))) {
            return isFree(unit, direction);
        }
        int cell = neighbour(unit, direction);
        return exists(cell) && (marks[cell] & (WALL | PENDING)) == 0;
    }

    /** Whether a path may lead through (x, y). */
    boolean isPassable(int x, int y) {
        return contains(x, y) && marks[cell(x, y)] == 0;
    }

    /** Keeps this turn's later paths out of the cell. */
    void choose(int cell) {
        mark(cell, CHOSEN);
    }

    private void mark(int cell, byte mark) {
        if (exists(cell)) {
            marks[cell] |= mark;
        }
    }
}
