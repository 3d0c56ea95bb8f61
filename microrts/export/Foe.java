package stratagem.export;

import rts.UnitAction;
import rts.units.Unit;

/** An enemy fighter, with what the actions under way will make of it. */
final class Foe {
    final Unit unit;
    final boolean isMoving;
    final int timeLeft;
    /** The cell that it is moving to, or else its own. */
    final int nextX;
    final int nextY;
    /** What is left after our attacks that are under way or decided. */
    int hitPoints;

    Foe(Turn turn, Unit unit) {
        this.unit = unit;
        UnitAction move = turn.underWay(unit, UnitAction.TYPE_MOVE);
        isMoving = move != null;
        timeLeft = turn.timeLeft(unit);
        nextX = isMoving ? Direction.ALL[move.getDirection()].x(unit) : unit.getX();
        nextY = isMoving ? Direction.ALL[move.getDirection()].y(unit) : unit.getY();
        hitPoints = unit.getHitPoints();
        for (Unit own : turn.own) {
            UnitAction attack = turn.underWay(own, UnitAction.TYPE_ATTACK_LOCATION);
            if (attack != null
                    && Units.manhattan(unit, attack.getLocationX(), attack.getLocationY()) == 0
                    && staysFor(turn.timeLeft(own))) {
                hitPoints -= own.getMaxDamage();
            }
        }
    }

    /** Whether it is still in its cell after this many cycles. */
    boolean staysFor(int cycles) {
        return !isMoving || timeLeft > cycles;
    }

    boolean comesWithin(int x, int y, int range) {
        return Units.isWithin(nextX - x, nextY - y, range);
    }

    boolean comesWithin(Unit other, int range) {
        return comesWithin(other.getX(), other.getY(), range);
    }
}
