package stratagem.export;

import rts.UnitAction;
import rts.units.Unit;
import util.Pair;

/** Gives the Microlanguage's orders, and leaves out productions that clash with earlier ones. */
final class Dispatch {
    private final Turn turn;
    private int budget;
    /** A claim on the cell before the first makes the reference's next search for a path throw. */
    private boolean hasClaimedNowhere;

    Dispatch(Turn turn) {
        this.turn = turn;
        budget = turn.stock - turn.committed;
    }

    void carryOut(Unit unit, Task task) {
        if (hasClaimedNowhere && task.seeksPath(unit)) {
            throw new IllegalStateException("a `build` found no empty cell on the map");
        }
        UnitAction action = task.action(turn, unit);
        if (action == null) {
            return;
        }
        if (action.getType() == UnitAction.TYPE_PRODUCE) {
            int cell = turn.board.target(unit, action);
            hasClaimedNowhere |= !turn.board.exists(cell);
            if (isTaken(cell) || action.getUnitType().cost > budget) {
                // Later paths go round its cell all the same.
                turn.board.choose(cell);
                return;
            }
            budget -= action.getUnitType().cost;
        }
        turn.give(unit, action);
    }

    private boolean isTaken(int cell) {
        for (Pair<Unit, UnitAction> order : turn.orders()) {
            if (Board.claimsCell(order.m_b) && turn.board.target(order.m_a, order.m_b) == cell) {
                return true;
            }
        }
        return false;
    }
}
