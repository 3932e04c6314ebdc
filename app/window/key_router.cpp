#include "window/key_router.hpp"

#include <fmt/format.h>

#include "console/console.hpp"

namespace troupe::app {
namespace {

bool is_function_key(const Stroke& stroke) {
  const std::string name = stroke.exact ? name_of(*stroke.exact) : "";
  return name.size() > 1 && name[0] == 'F' && std::isdigit(name[1]) != 0;
}

}  // namespace

std::vector<Input> KeyRouter::adopt(const Media& media) {
  loaded_ = media.bindings;
  shown_ = media.prompted;
  rebound_.emplace(media.rebound_file, tell);
  offer_.reset();
  own_.rebind(media.window_keys);
  return apply_bindings();
}

std::vector<Input> KeyRouter::apply_bindings() {
  shown_ = rebound_->laid_over(std::move(shown_));
  return scenes_.rebind(rebound_->laid_over(loaded_));
}

KeyRouter::Routed KeyRouter::route(const DeviceEvent& event, bool inspector_has_keys) {
  const auto* stroke = std::get_if<Stroke>(&event);
  const bool is_press = stroke != nullptr && stroke->down;
  const bool is_typing =
      std::holds_alternative<Letters>(event) || (is_press && !stroke->usual.is_pad() && !is_function_key(*stroke));
  if (is_typing && inspector_has_keys) return {};
  if (is_press && offer_) {
    const auto [object, command] = *std::exchange(offer_, std::nullopt);
    const bool has_a_name = stroke->exact || !name_of(stroke->usual).empty();
    if (!has_a_name || stroke->exact == find_control("Escape")) return {};
    rebound_->bind(scenes_.bindings(), object, command, *stroke);
    return {apply_bindings()};
  }
  const bool is_scenes =
      is_press && (scenes_.binds(*stroke) || (is_typing && scenes_.binds(Control{Control::window, Control::text})));
  return {scenes_.handle(event), is_scenes ? std::vector<Input>() : own_.handle(event)};
}

void KeyRouter::offer(const window_request::Rebind& rebinding) {
  const auto commands = loaded_.find(rebinding.object);
  if (commands != loaded_.end() && commands->second.contains(rebinding.command)) return void(offer_ = rebinding);
  tell(printable(fmt::format("warning: the bindings have no command '{}' of '{}' to rebind", rebinding.command,
                             rebinding.object)));
}

std::optional<Notice> KeyRouter::notice() const {
  if (!offer_) return std::nullopt;
  return Notice{fmt::format("Press a key or a button for '{}'. Escape leaves it as it is.", offer_->command), false};
}

}  // namespace troupe::app
