package stratagem.export;

import java.util.ArrayList;
import java.util.List;
import rts.UnitAction;
import rts.units.Unit;
import rts.units.UnitType;

/** Which units each SynProS command orders, and what it tells them. */
final class SynProSCommands {
    private final Turn turn;
    private final SynProSMemory memory;
    private final SynProSEconomy economy;

    SynProSCommands(Turn turn, SynProSMemory memory) {
        this.turn = turn;
        this.memory = memory;
        economy = new SynProSEconomy(turn);
    }

    /** `u` is null for a command about all units. */
    void perform(Statement statement, Unit u) {
        Call call = statement.call;
        switch (call.name) {
            case "train":
                train(call);
                break;
            case "build":
                build(call, u);
                break;
            case "harvest":
                harvest(call, memory.crews[statement.index], u);
                break;
            case "cluster":
                cluster(call);
                break;
            case "moveOnceToCoord":
                escort(call, memory.crews[statement.index], u);
                break;
            default:
                for (Unit unit : available(call.word(0), u, false)) {
                    order(call, unit, send(call, unit, u != null));
                }
        }
    }

    /** The free units of a type, or `u` alone if it is one. */
    private List<Unit> available(String type, Unit u, boolean evenLoaded) {
        List<Unit> found = new ArrayList<>();
        for (Unit unit : u == null ? turn.own : List.of(u)) {
            boolean fits =
                    SynProSConditions.isOf(unit, type) && (evenLoaded || unit.getResources() == 0);
            if (fits && turn.isFree(unit)) {
                found.add(unit);
            }
        }
        return found;
    }

    /** Returns whether there was an action to give. */
    private boolean order(Call call, Unit unit, UnitAction action) {
        if (action != null) {
            turn.give(unit, action);
            memory.lastCommand.put(unit.getID(), call.name);
            memory.moment++;
        }
        return action != null;
    }

    private UnitAction send(Call call, Unit unit, boolean perUnit) {
        switch (call.name) {
            case "attack":
                return Tactics.attack(
                        turn, unit, Units.Policy.named(call.word(1)).first(turn.enemies, unit));
            case "moveToUnit":
                List<Unit> team = call.word(1).equals("Ally") ? turn.own : turn.enemies;
                Unit target = Units.Policy.named(call.word(2)).first(team, unit);
                return Tactics.approach(turn, unit, target, unit.getAttackRange());
            case "moveaway":
                Unit base = Units.Policy.FARTHEST.first(turn.bases, unit);
                int range = perUnit ? unit.getAttackRange() : 1;
                return base == null
                        ? null
                        : Tactics.stepRegardless(turn, unit, base.getX(), base.getY(), range);
            case "moveToCoord":
                int cell = turn.board.cell(call.number(1), call.number(2));
                return Tactics.stepRegardless(
                        turn, unit, turn.board.x(cell), turn.board.y(cell), 1);
            default:
                throw call.unknown();
        }
    }

    private void cluster(Call call) {
        List<Unit> units = available(call.word(0), null, false);
        int x = 0;
        int y = 0;
        for (Unit unit : units) {
            x += unit.getX();
            y += unit.getY();
        }
        for (Unit unit : units) {
            order(call, unit,
                    Tactics.stepRegardless(turn, unit, x / units.size(), y / units.size(), 1));
        }
    }

    private void train(Call call) {
        String wanted = call.word(0);
        if (!economy.mayTrain(wanted, call.number(1))) {
            return;
        }
        for (Unit unit : turn.own) {
            boolean produces =
                    wanted.equals("All") || unit.getType().produces.contains(turn.type(wanted));
            if (produces && !unit.getType().canMove && turn.isFree(unit)) {
                order(call, unit, economy.train(unit, wanted, call.word(2)));
            }
        }
    }

    private void build(Call call, Unit u) {
        UnitType type = turn.type(call.word(0).equals("Base") ? "Base" : "Barracks");
        for (Unit worker : available("Worker", u, u == null)) {
            if (!economy.mayBuild(type, call.number(1))
                    || order(call, worker, economy.produce(worker, type, call.word(2)))) {
                return;
            }
        }
    }

    private void harvest(Call call, Crew crew, Unit u) {
        crew.muster(turn);
        for (Unit worker : available("Worker", null, true)) {
            crew.enlist(worker, call.number(0));
        }
        for (Unit worker : u == null ? crew.members() : List.of(u)) {
            if (crew.contains(worker) && turn.isFree(worker)) {
                order(call, worker, economy.harvest(worker));
            }
        }
    }

    /** `moveOnceToCoord`, which in cycle 0 always starts afresh. */
    private void escort(Call call, Crew crew, Unit u) {
        crew.arrived &= turn.time != 0;
        if (crew.arrived || u != null && !SynProSConditions.isOf(u, call.word(0))) {
            return;
        }
        crew.muster(turn);
        // With `u` it also takes on a busy or loaded unit.
        for (Unit unit : u == null ? available(call.word(0), null, false) : List.of(u)) {
            crew.enlist(unit, call.number(1));
        }
        int cell = turn.board.cell(call.number(2), call.number(3));
        int x = turn.board.x(cell);
        int y = turn.board.y(cell);
        if (u != null && !crew.contains(u)) {
            return;
        }
        for (Unit unit : u == null ? crew.members() : List.of(u)) {
            if (Units.manhattan(unit, call.number(2), call.number(3)) == 0) {
                crew.disband();
                memory.moment++;
                return;
            }
            if (u == null && turn.isIdle(unit)) {
                // It orders its members even if they have an order already.
                UnitAction onto = Tactics.step(turn, unit, x, y, 0);
                order(call, unit, onto == null ? Tactics.step(turn, unit, x, y, 1) : onto);
            } else if (u != null && turn.isFree(u) && u.getResources() == 0) {
                order(call, u, Tactics.stepRegardless(turn, u, x, y, 1));
            }
        }
    }
}
