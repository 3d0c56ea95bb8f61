package stratagem.export;

import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32;
import rts.GameState;
import rts.PhysicalGameState;
import rts.units.Unit;

/** Tells maps apart, since the engine gives a bot no map's name. */
final class MapKey {
    private MapKey() {}

    /**
     * The CRC-32 of the width, both stocks, and each cell's wall and unit at the start. IDs and hit
     * points are left out, since they depend on the round and on the unit type table.
     */
    static long of(GameState state) {
        PhysicalGameState map = state.getPhysicalGameState();
        Board board = new Board(state);
        StringBuilder text = new StringBuilder().append(board.width);
        text.append(',').append(state.getPlayer(0).getResources());
        text.append(',').append(state.getPlayer(1).getResources());
        for (int cell = 0; cell < board.size; cell++) {
            text.append(board.isWall(cell) ? '#' : '.');
            Unit unit = board.isOccupied(cell) ? map.getUnitAt(board.x(cell), board.y(cell)) : null;
            if (unit != null) {
                text.append(unit.getType().name).append(unit.getPlayer());
                text.append(',').append(unit.getResources());
            }
        }
        CRC32 crc = new CRC32();
        crc.update(text.toString().getBytes(StandardCharsets.US_ASCII));
        return crc.getValue();
    }
}
