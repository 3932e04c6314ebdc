#include "window/typing.hpp"

#include <SFML/Window/Clipboard.hpp>

namespace troupe::app {
namespace {

constexpr std::size_t longest_paste = 1000;

void post_letters(const sf::String& letters, Simulation& simulation) {
  const auto bytes = letters.substring(0, longest_paste).toUtf8();
  simulation.post_text({bytes.begin(), bytes.end()});
}

}  // namespace

void handle_typing(const sf::Event& event, Simulation& simulation) {
  if (event.type == sf::Event::TextEntered && event.text.unicode >= U' ') post_letters(event.text.unicode, simulation);
  if (event.type != sf::Event::KeyPressed || !event.key.control) return;
  if (event.key.code == sf::Keyboard::V) post_letters(sf::Clipboard::getString(), simulation);
  const std::string& clipping = simulation.newest().clipping;
  if (event.key.code == sf::Keyboard::C && !clipping.empty()) {
    sf::Clipboard::setString(sf::String::fromUtf8(clipping.begin(), clipping.end()));
  }
}

}  // namespace troupe::app
