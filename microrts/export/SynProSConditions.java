package stratagem.export;

import java.util.List;
import rts.units.Unit;

/** What each SynProS condition means. */
final class SynProSConditions {
    private final Turn turn;
    private final SynProSMemory memory;

    SynProSConditions(Turn turn, SynProSMemory memory) {
        this.turn = turn;
        this.memory = memory;
    }

    /** Whether the unit is of the `type` that a script names. `All` leaves out buildings. */
    static boolean isOf(Unit unit, String type) {
        return type.equals("All") ? unit.getType().canMove : Units.is(unit, type);
    }

    /** `u` is null for a condition about all units. */
    boolean holds(Call call, Unit u) {
        switch (call.name) {
            case "HaveQtdUnitsbyType": return count(turn.own, call.word(0)) >= call.number(1);
            case "HaveQtdEnemiesbyType": return count(turn.enemies, call.word(0)) >= call.number(1);
            case "HaveQtdUnitsAttacking": return atWork("attack", call.word(0)) >= call.number(1);
            case "HaveQtdUnitsHarversting": return atWork("harvest", "Worker") >= call.number(0);
            case "IsPlayerInPosition": return isInHalf(Direction.named(call.word(0)));
            default: break;
        }
        for (Unit unit : u == null ? turn.own : List.of(u)) {
            if (isOf(unit, call.word(0)) && hasOpponent(call, unit)) {
                return true;
            }
        }
        return false;
    }

    private boolean hasOpponent(Call call, Unit unit) {
        List<Unit> enemies = turn.enemies;
        switch (call.name) {
            case "HaveEnemiesinUnitsRange":
                return Units.firstWithin(enemies, unit, unit.getAttackRange()) != null;
            case "HaveUnitsToDistantToEnemy":
                return Units.firstWithin(enemies, unit, call.number(1)) != null;
            case "HaveUnitsinEnemyRange": return Units.anyReaches(enemies, unit);
            case "HaveUnitsStrongest": return unit.getMaxDamage() > Units.fewestHitPoints(enemies);
            case "HaveEnemiesStrongest": return Units.mostDamage(enemies) > unit.getHitPoints();
            default: throw call.unknown();
        }
    }

    static int count(List<Unit> units, String type) {
        int count = 0;
        for (Unit unit : units) {
            count += isOf(unit, type) ? 1 : 0;
        }
        return count;
    }

    /** How many units last had an action from `command`, and are busy or have a new order. */
    private int atWork(String command, String type) {
        int count = 0;
        for (Unit unit : turn.own) {
            boolean obeys = command.equals(memory.lastCommand.get(unit.getID()));
            count += obeys && isOf(unit, type) && !turn.isFree(unit) ? 1 : 0;
        }
        return count;
    }

    /** Whether the first base, or else the first unit, is in that half of the map. */
    private boolean isInHalf(Direction half) {
        if (turn.own.isEmpty()) {
            return false;
        }
        Unit home = (turn.bases.isEmpty() ? turn.own : turn.bases).get(0);
        int fromMiddleX = home.getX() - turn.board.width / 2;
        int fromMiddleY = home.getY() - turn.board.height / 2;
        return half.dx * fromMiddleX + half.dy * fromMiddleY >= 0;
    }
}
