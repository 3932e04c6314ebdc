// troupe run: a scene with no window, as fast as it goes.
#include <fmt/format.h>

#include "audio/mix_file.hpp"
#include "commands/commands.hpp"
#include "console/console.hpp"
#include "outputs/output_file.hpp"
#include "playback/media.hpp"
#include "session/session.hpp"

namespace troupe::app {

int run_command(const Options& options, const Library& library) {
  Files files;
  Scene scene = load_scene(files, find_scene(options.subject, library), library);
  check_bindings(files, scene, library.data_folder);
  const auto pictures = options.screenshot.empty() ? nullptr : load_pictures(files, scene, library.data_folder);
  if (!options.controls.empty()) files.bytes(options.controls);  // So that no output can take its place.
  check_outputs(options, files, *scene.assets);
  if (!options.mix.empty()) {
    MixFile mix(options.mix, load_clips(files, *scene.assets, scene.warnings));
    scene.after_tick.emplace_back(
        [mix = std::make_shared<MixFile>(std::move(mix))](World& world) { mix->add(world.output()); });
  }
  // A scene that waits for a key runs for ever, and should not seem to hang.
  scene.after_tick.emplace_back([pace = ProgressPace(std::chrono::seconds(2))](const World& world) mutable {
    if (pace.due()) show_progress(fmt::format("tick {}; Ctrl-C ends the run", world.snapshot().tick()));
  });
  Session session(scene, options);
  session.run();
  show_progress("");
  if (pictures) save_screenshot(session.world().output().render, *pictures, options.screenshot);
  return session.finish();
}

}  // namespace troupe::app
