package stratagem;

import rts.GameState;
import rts.PhysicalGameState;
import rts.PlayerAction;
import rts.UnitAction;
import rts.UnitActionAssignment;
import rts.units.Unit;
import rts.units.UnitTypeTable;
import util.Pair;

/** The engine's state, with upstream's rule for unpaid productions and with running totals. */
class RefereedState extends GameState {
    /** By side: the resources brought to a base, and the cost of the enemy units killed. */
    final int[] harvested = new int[2];
    final int[] destroyed = new int[2];

    RefereedState(PhysicalGameState board, UnitTypeTable table) {
        super(board, table);
    }

    @Override
    public boolean issue(PlayerAction orders) {
        boolean acted = super.issue(orders);
        for (Pair<Unit, UnitAction> order : orders.getActions()) {
            UnitActionAssignment given = unitActions.get(order.m_a);
            int type = given.action.getType();
            if (type == UnitAction.TYPE_PRODUCE || type == UnitAction.TYPE_RETURN
                    || type == UnitAction.TYPE_ATTACK_LOCATION) {
                given.action = new Observed(given.action);
            }
        }
        return acted;
    }

    private final class Observed extends UnitAction {
        Observed(UnitAction order) {
            super(order);
        }

        @Override
        public void execute(Unit actor, GameState state) {
            if (state != RefereedState.this) {
                // A searching bot is looking ahead on a copy.
                super.execute(actor, state);
            } else if (getType() == TYPE_PRODUCE) {
                produce(actor);
            } else if (getType() == TYPE_RETURN) {
                int load = actor.getResources();
                super.execute(actor, state);
                harvested[actor.getPlayer()] += load - actor.getResources();
            } else {
                attack(actor);
            }
        }

        /** The packaged engine lets the stock go negative. Upstream only uses up a unit ID. */
        private void produce(Unit actor) {
            if (getPlayer(actor.getPlayer()).getResources() < getUnitType().cost) {
                Unit.next_ID++;
            } else {
                super.execute(actor, RefereedState.this);
            }
        }

        private void attack(Unit actor) {
            Unit target = pgs.getUnitAt(getLocationX(), getLocationY());
            super.execute(actor, RefereedState.this);
            if (target != null && target.getHitPoints() <= 0
                    && target.getPlayer() != actor.getPlayer()) {
                destroyed[actor.getPlayer()] += target.getCost();
            }
        }
    }
}
