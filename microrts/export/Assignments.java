package stratagem.export;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import rts.units.Unit;
import rts.units.UnitType;

/** Which Microlanguage commands apply to a unit, and those assigned in this pass. */
final class Assignments {
    private final Turn turn;
    private final Map<Unit, Task> tasks = new LinkedHashMap<>();
    /** Under a type's name, the units that live or are ordered; under a command's, its units. */
    private final Map<String, Integer> counts = new HashMap<>();
    private final CloseCombat combat;
    private int budget;

    Assignments(Turn turn) {
        this.turn = turn;
        combat = new CloseCombat(turn);
        budget = turn.stock;
        for (Unit unit : turn.own) {
            add(unit.getType().name);
        }
    }

    int size() {
        return tasks.size();
    }

    int count(String name) {
        return counts.getOrDefault(name, 0);
    }

    private void add(String name) {
        counts.put(name, count(name) + 1);
    }

    /** Whether the budget allows the product of a `train` or `build`. */
    boolean canPay(Call call) {
        return turn.type(call.word(0)).cost <= budget;
    }

    /** Assigns the command, if it applies and the unit has none yet. */
    void offer(Call call, Unit u) {
        Task task = tasks.containsKey(u) ? null : task(call, u);
        if (task != null) {
            tasks.put(u, task);
            add(call.name);
        }
    }

    private Task task(Call call, Unit u) {
        UnitType own = u.getType();
        switch (call.name) {
            case "train":
                return own.canMove ? null : production(call, u);
            case "build":
                return own.canMove ? production(call, u) : null;
            case "harvest":
                boolean hasPlaces = !turn.bases.isEmpty() && !turn.piles.isEmpty();
                return own.canHarvest && hasPlaces && count("harvest") < call.number(0)
                        ? new Task.Harvest()
                        : null;
            case "attack":
                Unit enemy = own.canAttack
                        ? Units.Policy.named(call.word(0)).nearestOther(turn.enemies, u)
                        : null;
                return enemy == null ? null : new Task.Attack(enemy);
            case "idle":
                Unit inRange =
                        own.canAttack ? Units.firstWithin(turn.enemies, u, own.attackRange) : null;
                return inRange == null ? null : new Task.Attack(inRange);
            case "moveToUnit":
                List<Unit> team = call.word(0).equals("Ally") ? turn.own : turn.enemies;
                return approach(u, Units.Policy.named(call.word(1)).nearestOther(team, u));
            case "moveAway":
                return approach(u, Units.Policy.FARTHEST.first(turn.bases, u));
            default:
                return own.canAttack && turn.isIdle(u) && combat.decide(call, u)
                        ? new Task.Decided()
                        : null;
        }
    }

    private Task production(Call call, Unit u) {
        UnitType type = turn.type(call.word(0));
        if (!u.getType().produces.contains(type)
                || !canPay(call)
                || count(type.name) >= call.number(2)) {
            return null;
        }
        budget -= type.cost;
        add(type.name);
        Direction direction = direction(u, Direction.named(call.word(1)));
        return u.getType().canMove
                ? new Task.Build(type, direction)
                : new Task.Train(type, direction);
    }

    /** Where to produce; null for anywhere. Off the side, only a wall in the next row counts. */
    private Direction direction(Unit u, Direction fixed) {
        Board board = turn.board;
        if (fixed == null) {
            return Tactics.freeNeighbour(turn, u, turn.enemies, true);
        }
        int cell = board.neighbour(u, fixed);
        if (!board.exists(cell)) {
            throw new IllegalStateException(
                    "a `train` or `build` points off the top or bottom of the map");
        }
        boolean looksFree = board.contains(fixed.x(u), fixed.y(u))
                ? board.isFree(u, fixed)
                : !board.isWall(cell);
        return looksFree ? fixed : null;
    }

    private Task approach(Unit u, Unit target) {
        boolean isPossible = target != null && u.getType().canMove;
        Paths.Path path = isPossible ? turn.paths().find(u, target.getX(), target.getY(), 1) : null;
        return path == null ? null : new Task.Go(path.end);
    }

    /** Turns the idle units' tasks into orders: close combat first, then in order of assignment. */
    void carryOut() {
        combat.giveOrders();
        Dispatch dispatch = new Dispatch(turn);
        for (Map.Entry<Unit, Task> assignment : tasks.entrySet()) {
            if (turn.isFree(assignment.getKey())) {
                dispatch.carryOut(assignment.getKey(), assignment.getValue());
            }
        }
    }
}
