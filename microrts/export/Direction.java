package stratagem.export;

import java.util.Locale;
import rts.units.Unit;

/** In the order of the engine's numbers, which is also the order in which ties are broken. */
enum Direction {
    UP(0, -1), RIGHT(1, 0), DOWN(0, 1), LEFT(-1, 0);

    static final Direction[] ALL = values();

    final int dx;
    final int dy;

    Direction(int dx, int dy) {
        this.dx = dx;
        this.dy = dy;
    }

    /** The direction that a script names; null for `EnemyDir`. */
    static Direction named(String heading) {
        return heading.equals("EnemyDir") ? null : valueOf(heading.toUpperCase(Locale.ROOT));
    }

    /** The direction of the unit's neighbour (x, y); null for any other cell. */
    static Direction toNeighbour(Unit unit, int x, int y) {
        for (Direction direction : ALL) {
            if (direction.x(unit) == x && direction.y(unit) == y) {
                return direction;
            }
        }
        return null;
    }

    int x(Unit from) {
        return from.getX() + dx;
    }

    int y(Unit from) {
        return from.getY() + dy;
    }
}
