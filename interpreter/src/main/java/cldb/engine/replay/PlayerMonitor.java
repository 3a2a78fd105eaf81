package cldb.engine.replay;

import cldb.engine.exec.Monitor;

/** A monitor of a {@link Player}, whose output goes through the player's effects. */
abstract class PlayerMonitor implements Monitor {
  final Player player;

  PlayerMonitor(Player player) {
    this.player = player;
  }

  @Override
  public final void print(byte[] text) {
    player.effects.print(player.position.group(), text);
  }

  @Override
  public final void notice(String message) {
    player.effects.notice(message);
  }
}
