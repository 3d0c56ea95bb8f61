package stratagem.export;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import rts.GameState;
import rts.PlayerAction;
import rts.UnitAction;
import rts.UnitActionAssignment;
import rts.units.Unit;
import rts.units.UnitType;
import util.Pair;

/** What one player sees in one cycle, and the orders that it has given so far. */
final class Turn {
    private static final int IDLE_WAIT = 10;

    final Board board;
    final List<Unit> own = new ArrayList<>();
    final List<Unit> enemies = new ArrayList<>();
    final List<Unit> bases = new ArrayList<>();
    final List<Unit> piles = new ArrayList<>();
    final int time;
    final int stock;
    /** The cost of own productions under way, which are paid for when they end. */
    final int committed;
    /** While either player has promised more than it has, the engine allows nobody to move. */
    final boolean frozen;

    private final GameState state;
    private final Set<Unit> free = new HashSet<>();
    private final PlayerAction orders = new PlayerAction();
    private Paths paths;

    Turn(GameState state, int player) {
        this.state = state;
        board = new Board(state);
        time = state.getTime();
        stock = state.getPlayer(player).getResources();
        int[] promised = new int[2];
        for (Unit unit : state.getUnits()) {
            int owner = unit.getPlayer();
            (owner < 0 ? piles : owner == player ? own : enemies).add(unit);
            UnitAction action = state.getUnitAction(unit);
            if (action != null && action.getType() == UnitAction.TYPE_PRODUCE) {
                promised[owner] += action.getUnitType().cost;
            }
            if (owner == player && action == null) {
                free.add(unit);
            }
            if (owner == player && Units.is(unit, "Base")) {
                bases.add(unit);
            }
        }
        committed = promised[player];
        int enemyStock = state.getPlayer(1 - player).getResources();
        frozen = committed > Math.max(stock, 0) || promised[1 - player] > Math.max(enemyStock, 0);
    }

    UnitType type(String name) {
        return state.getUnitTypeTable().getUnitType(name);
    }

    Paths paths() {
        if (paths == null) {
            paths = new Paths(board);
        }
        return paths;
    }

    /** Whether the unit has no action under way. */
    boolean isIdle(Unit unit) {
        return state.getUnitAction(unit) == null;
    }

    /** The unit's action under way, if it is of this type; otherwise null. */
    UnitAction underWay(Unit unit, int type) {
        UnitAction action = state.getUnitAction(unit);
        return action != null && action.getType() == type ? action : null;
    }

    /** The cycles until the unit is idle. */
    int timeLeft(Unit unit) {
        UnitActionAssignment pending = state.getActionAssignment(unit);
        return pending == null ? 0 : pending.time + pending.action.ETA(unit) - time;
    }

    /** Whether the unit is idle and has no order yet. */
    boolean isFree(Unit unit) {
        return free.contains(unit);
    }

    List<Pair<Unit, UnitAction>> orders() {
        return orders.getActions();
    }

    void give(Unit unit, UnitAction action) {
        if (Board.claimsCell(action)) {
            board.choose(board.target(unit, action));
        }
        free.remove(unit);
        orders.addUnitAction(unit, action);
    }

    /** The orders, then a wait for each unit that is left over. */
    PlayerAction finish() {
        for (Unit unit : own) {
            if (isFree(unit)) {
                give(unit, new UnitAction(UnitAction.TYPE_NONE, IDLE_WAIT));
            }
        }
        return orders;
    }
}
