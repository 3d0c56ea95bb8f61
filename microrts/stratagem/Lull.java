package stratagem;

import rts.PlayerAction;
import rts.UnitAction;
import rts.units.Unit;
import util.Pair;

/**
 * A stretch of cycles in which a bot would only repeat itself, and so need not be asked.
 *
 * <p>Coac and mayari work out their whole plan in every cycle, and tell idle buildings to wait for
 * one. Until something other than a wait starts or ends, the answer stays the same and their
 * memory does not change. This holds for the packaged builds of those two, not for bots in general.
 */
final class Lull {
    /** Both bots change their plans on passing certain multiples of this many cycles. */
    private static final int PLAN_PERIOD = 500;

    private final IndexedState state;
    private final int side;
    private long changes = -1;
    private int idleUnits;

    Lull(IndexedState state, int side) {
        this.state = state;
        this.side = side;
    }

    boolean lasts() {
        return changes == state.changes()
                && idleUnits == state.idleUnits(side)
                && state.getTime() % PLAN_PERIOD != 1;
    }

    /** Whether {@code answer} starts a lull. If so, issuing it would change nothing. */
    boolean startsWith(PlayerAction answer) {
        changes = -1;
        idleUnits = state.idleUnits(side);
        for (Pair<Unit, UnitAction> order : answer.getActions()) {
            Unit unit = order.m_a;
            boolean rests = order.m_b.getType() == UnitAction.TYPE_NONE && order.m_b.ETA(unit) == 1;
            if (!rests || unit.getType().canMove) {
                return false;
            }
        }
        if (answer.getActions().size() != idleUnits) {
            return false;
        }
        changes = state.changes();
        return true;
    }
}
