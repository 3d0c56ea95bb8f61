package stratagem.export;

import java.util.ArrayList;
import java.util.List;
import rts.UnitAction;
import rts.units.Unit;
import rts.units.UnitType;
import util.Pair;

/** How SynProS trains, builds and harvests. */
final class SynProSEconomy {
    private static final List<String> ALL_DEAREST_FIRST =
            List.of("Heavy", "Light", "Ranged", "Worker");

    private final Turn turn;

    SynProSEconomy(Turn turn) {
        this.turn = turn;
    }

    private static List<String> types(String wanted) {
        return wanted.equals("All") ? ALL_DEAREST_FIRST : List.of(wanted);
    }

    /** Counts this cycle's orders, but not the productions under way. */
    boolean mayTrain(String wanted, int limit) {
        List<String> types = types(wanted);
        int count = SynProSConditions.count(turn.own, wanted);
        int budget = turn.stock;
        for (Pair<Unit, UnitAction> order : turn.orders()) {
            if (order.m_b.getType() == UnitAction.TYPE_PRODUCE) {
                budget -= order.m_b.getUnitType().cost;
                count += types.contains(order.m_b.getUnitType().name) ? 1 : 0;
            }
        }
        return count < limit && budget >= turn.type(types.get(types.size() - 1)).cost;
    }

    /** A building that has an order in this cycle counts twice. */
    boolean mayBuild(UnitType type, int limit) {
        int count = Units.count(turn.own, type.name);
        for (Pair<Unit, UnitAction> order : turn.orders()) {
            count += Units.is(order.m_a, type.name) ? 1 : 0;
        }
        return count < limit && type.cost <= turn.stock;
    }

    UnitAction train(Unit producer, String wanted, String heading) {
        for (String name : types(wanted)) {
            UnitType type = turn.type(name);
            UnitAction headed = produce(producer, type, heading);
            UnitAction action =
                    headed == null ? Tactics.trainAnywhere(turn, producer, type) : headed;
            if (action != null && type.cost <= turn.stock) {
                return action;
            }
        }
        return null;
    }

    UnitAction produce(Unit producer, UnitType type, String heading) {
        Direction fixed = Direction.named(heading);
        for (Direction direction : fixed == null ? towardsEnemy(producer) : List.of(fixed)) {
            if (turn.board.looksFree(producer, direction)) {
                return Tactics.produce(turn, type, direction);
            }
        }
        return null;
    }

    /**
     * Across, then along, to the enemy's first base, else its first barracks, else its first unit.
     * The search stops at the second unit that is neither of those buildings.
     */
    private List<Direction> towardsEnemy(Unit from) {
        Unit base = null;
        Unit barracks = null;
        Unit other = null;
        for (Unit enemy : turn.enemies) {
            if (base == null && Units.is(enemy, "Base")) {
                base = enemy;
            } else if (barracks == null && Units.is(enemy, "Barracks")) {
                barracks = enemy;
            } else if (other == null) {
                other = enemy;
            } else {
                break;
            }
        }
        Unit home = base != null ? base : barracks != null ? barracks : other;
        if (home == null) {
            return List.of();
        }
        return List.of(
                home.getX() >= from.getX() ? Direction.RIGHT : Direction.LEFT,
                home.getY() >= from.getY() ? Direction.DOWN : Direction.UP);
    }

    /** Even with a load, a worker wants a base and a pile that has a path or is taken on trust. */
    UnitAction harvest(Unit worker) {
        List<Unit> piles = new ArrayList<>(turn.piles);
        while (!piles.isEmpty() && !turn.bases.isEmpty()) {
            Unit pile = Units.Policy.CLOSEST.first(piles, worker);
            if (isTakenOnTrust(worker, pile)
                    || turn.paths().find(worker, pile.getX(), pile.getY(), 1) != null) {
                Unit base = Units.Policy.CLOSEST.first(turn.bases, worker);
                return Tactics.haul(turn, worker, worker.getResources() == 0 ? pile : base);
            }
            piles.remove(pile);
        }
        return null;
    }

    /** The official test for a pile next to the worker, which passes a whole row or column. */
    private static boolean isTakenOnTrust(Unit worker, Unit pile) {
        return Math.abs(worker.getX() - pile.getX()) == 1
                || Math.abs(worker.getY() - pile.getY()) == 1;
    }
}
