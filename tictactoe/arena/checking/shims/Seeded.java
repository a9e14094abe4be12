package tictactoekit;

import java.util.Random;

/** Stands in for a Java game's sources of chance, and for its pauses. */
public class Seeded {
    // Random's first draws are alike for seeds that are near, so the seed is mixed first.
    public static final Random CHANCE = new Random(
        new java.util.SplittableRandom(Long.parseLong(System.getenv("TICTACTOE_SEED"))).nextLong());

    public static void sleep(long time) throws InterruptedException {}
}
