package stratagem;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import rts.PhysicalGameState;
import rts.units.Unit;

/** A board that finds the unit in a cell without going through the list of units. */
final class IndexedBoard extends PhysicalGameState {
    private final Unit[] cells;
    private boolean indexed;

    IndexedBoard(int width, int height) throws ReflectiveOperationException {
        super(width, height);
        cells = new Unit[width * height];
        // Every player walks this list many times a cycle, and the engine's is a linked one.
        Field list = PhysicalGameState.class.getDeclaredField("units");
        list.setAccessible(true);
        list.set(this, new ArrayList<Unit>());
    }

    /** To be called before units move, appear or die. */
    void dropIndex() {
        indexed = false;
    }

    void index() {
        Arrays.fill(cells, null);
        for (Unit unit : getUnits()) {
            int cell = unit.getX() + unit.getY() * getWidth();
            if (cells[cell] == null) {
                cells[cell] = unit;
            }
        }
        indexed = true;
    }

    boolean contains(int x, int y) {
        return x >= 0 && y >= 0 && x < getWidth() && y < getHeight();
    }

    @Override
    public Unit getUnitAt(int x, int y) {
        return indexed && contains(x, y) ? cells[x + y * getWidth()] : super.getUnitAt(x, y);
    }

    /** With the next method, switches off a cache that only the packaged engine has. */
    public void computeUnitPositions() {}

    public void resetUnitPositions() {}
}
