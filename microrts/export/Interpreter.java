package stratagem.export;

/** Plays a script for one side of one game. */
interface Interpreter {
    /** Gives this cycle's orders. */
    void decide(Turn turn);
}
