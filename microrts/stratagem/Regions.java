package stratagem;

import static rts.UnitAction.DIRECTION_OFFSET_X;
import static rts.UnitAction.DIRECTION_OFFSET_Y;

import java.util.Arrays;

/** Tells which free cells are connected. A region is flooded when it is first asked about. */
final class Regions {
    private final IndexedState state;
    private final int width;
    private final int height;
    /** Each cell's region, named after the cell from which it was flooded; -1 before that. */
    private final int[] regions;
    private final int[] flooded;
    /** The state's count of changes for which the regions hold. */
    private long changes = -1;

    Regions(IndexedState state, int width, int height) {
        this.state = state;
        this.width = width;
        this.height = height;
        regions = new int[width * height];
        flooded = new int[width * height];
    }

    /** Whether free cells lead from beside (x, y) to within {@code range} of the target. */
    boolean connect(int x, int y, int targetX, int targetY, int range) {
        if (changes != state.changes()) {
            changes = state.changes();
            Arrays.fill(regions, -1);
        }
        for (int direction = 0; direction < 4; direction++) {
            int region =
                    regionOf(x + DIRECTION_OFFSET_X[direction], y + DIRECTION_OFFSET_Y[direction]);
            if (region >= 0 && reaches(region, targetX, targetY, range)) {
                return true;
            }
        }
        return false;
    }

    private boolean reaches(int region, int targetX, int targetY, int range) {
        for (int y = Math.max(targetY - range, 0); y <= targetY + range && y < height; y++) {
            for (int x = Math.max(targetX - range, 0); x <= targetX + range && x < width; x++) {
                int squared = (x - targetX) * (x - targetX) + (y - targetY) * (y - targetY);
                if (squared <= range * range && regions[x + y * width] == region) {
                    return true;
                }
            }
        }
        return false;
    }

    /** -1 for a cell that is not free. */
    private int regionOf(int x, int y) {
        int seed = x + y * width;
        if (!isFree(x, y)) {
            return -1;
        }
        if (regions[seed] < 0) {
            regions[seed] = seed;
            flooded[0] = seed;
            for (int done = 0, size = 1; done < size; done++) {
                for (int direction = 0; direction < 4; direction++) {
                    int nextX = flooded[done] % width + DIRECTION_OFFSET_X[direction];
                    int nextY = flooded[done] / width + DIRECTION_OFFSET_Y[direction];
                    if (isFree(nextX, nextY) && regions[nextX + nextY * width] < 0) {
                        regions[nextX + nextY * width] = seed;
                        flooded[size++] = nextX + nextY * width;
                    }
                }
            }
        }
        return regions[seed];
    }

    private boolean isFree(int x, int y) {
        return x >= 0 && y >= 0 && x < width && y < height && state.free(x, y);
    }
}
