package stratagem;

import java.util.Arrays;
import rts.PhysicalGameState;
import rts.PlayerAction;
import rts.ResourceUsage;
import rts.UnitAction;
import rts.UnitActionAssignment;
import rts.units.Unit;
import rts.units.UnitTypeTable;

/**
 * Gives the engine's answers sooner. Orders are still checked, issued and carried out by the
 * engine; this class remembers what cannot have changed since the last order or action.
 */
final class IndexedState extends RefereedState {
    final Regions regions;
    private final IndexedBoard board;
    /** The cells that pending moves and productions will fill. */
    private final boolean[] claimed;
    private final int[] idleUnits = new int[2];
    /** The first cycle in which an action ends, and the first in which one that is no wait does. */
    private int nextEnd;
    private int nextChange;
    private long changes;
    /** What the pending actions use; null until it is asked for. */
    private ResourceUsage usage;
    private boolean stale = true;

    IndexedState(IndexedBoard board, UnitTypeTable table) {
        super(board, table);
        this.board = board;
        claimed = new boolean[board.getWidth() * board.getHeight()];
        regions = new Regions(this, board.getWidth(), board.getHeight());
        board.index();
    }

    private void refresh() {
        if (!stale) {
            return;
        }
        stale = false;
        usage = null;
        Arrays.fill(claimed, false);
        Arrays.fill(idleUnits, 0);
        nextChange = Integer.MAX_VALUE;
        nextEnd = time == 0 ? 0 : Integer.MAX_VALUE;
        for (Unit unit : board.getUnits()) {
            UnitActionAssignment pending = unitActions.get(unit);
            if (pending != null) {
                int end = pending.time + pending.action.ETA(unit);
                nextEnd = Math.min(nextEnd, end);
                if (pending.action.getType() != UnitAction.TYPE_NONE) {
                    nextChange = Math.min(nextChange, end);
                    claim(unit, pending.action);
                }
            } else if (unit.getPlayer() >= 0) {
                idleUnits[unit.getPlayer()]++;
            }
        }
    }

    private void claim(Unit unit, UnitAction action) {
        int type = action.getType();
        if (type == UnitAction.TYPE_MOVE || type == UnitAction.TYPE_PRODUCE) {
            int x = unit.getX() + UnitAction.DIRECTION_OFFSET_X[action.getDirection()];
            int y = unit.getY() + UnitAction.DIRECTION_OFFSET_Y[action.getDirection()];
            claimed[x + y * board.getWidth()] = true;
        }
    }

    int idleUnits(int side) {
        refresh();
        return idleUnits[side];
    }

    /** Grows whenever anything but a wait is asked for or ends. */
    long changes() {
        return changes;
    }

    @Override
    public boolean free(int x, int y) {
        if (!board.contains(x, y)) {
            return super.free(x, y);
        }
        refresh();
        return board.getTerrain(x, y) == PhysicalGameState.TERRAIN_NONE
                && !claimed[x + y * board.getWidth()]
                && board.getUnitAt(x, y) == null;
    }

    @Override
    public ResourceUsage getResourceUsage() {
        refresh();
        if (usage == null) {
            usage = new CompactUsage(super.getResourceUsage());
        }
        return usage.clone();
    }

    @Override
    public boolean canExecuteAnyAction(int side) {
        return side == 0 || side == 1 ? idleUnits(side) > 0 : super.canExecuteAnyAction(side);
    }

    @Override
    public boolean integrityCheck() {
        for (Unit unit : unitActions.keySet()) {
            if (board.getUnitAt(unit.getX(), unit.getY()) != unit) {
                return super.integrityCheck();
            }
        }
        return true;
    }

    @Override
    public boolean issueSafe(PlayerAction orders) {
        changes += orders.hasNonNoneActions() ? 1 : 0;
        return !orders.isEmpty() && super.issueSafe(orders);
    }

    @Override
    public boolean issue(PlayerAction orders) {
        stale = true;
        return super.issue(orders);
    }

    @Override
    public boolean cycle() {
        refresh();
        if (time + 1 < nextEnd) {
            time++;
            return false;
        }
        changes += time + 1 >= nextChange ? 1 : 0;
        board.dropIndex();
        boolean over = super.cycle();
        board.index();
        stale = true;
        return over;
    }
}
