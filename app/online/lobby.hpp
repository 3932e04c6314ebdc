// The window's way into online games. Its screens are a scene of their own, assets/lobby/, whose world is never
// recorded, so no code that is typed there is in any recording. Use it between simulations, on the window's thread.
#pragma once

#include "online/online_game.hpp"

namespace troupe::app {

class Lobby {
 public:
  /// It lets the player host `scene`, or join anything. The luggage goes to every match as commands.
  Lobby(const Options& options, Library library, std::string scene, std::vector<std::string> luggage);
  /// It only waits for this game to start, and closes when that is over.
  Lobby(std::unique_ptr<OnlineGame> game, const Options& options, Library library);

  /// What the window is to show now: the lobby or a match. Nothing once the player has closed the lobby.
  std::optional<Playable> next();
  /// Ends any game, and returns its exit status.
  int finish();

 private:
  Playable own_screens();
  void beat();
  void follow_wish();
  void open_game(const std::string& what, const std::string& address, const std::string& code);
  void send_news();

  Options options_;
  Library library_;
  std::vector<std::string> luggage_;
  bool is_for_one_game_ = false;
  Scene scene_;
  std::shared_ptr<const Media> media_;
  World world_;
  std::unique_ptr<OnlineGame> game_;
  std::optional<Playable> match_;  ///< From when it starts until the window has it.
  bool is_closed_ = false;
};

}  // namespace troupe::app
