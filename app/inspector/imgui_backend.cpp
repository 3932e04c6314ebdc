#include "inspector/imgui_backend.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include "inspector/imgui_versions.hpp"
#include "sfml/versions.hpp"

namespace troupe::app {
namespace {

using SfmlKey = sf::Keyboard::Key;

// clang-format off
const std::map<SfmlKey, imgui::Key> editing_keys{
    {SfmlKey::Tab, ImGuiKey_Tab}, {SfmlKey::Left, ImGuiKey_LeftArrow}, {SfmlKey::Right, ImGuiKey_RightArrow},
    {SfmlKey::Home, ImGuiKey_Home}, {SfmlKey::End, ImGuiKey_End}, {SfmlKey::Delete, ImGuiKey_Delete},
    {SfmlKey::Enter, ImGuiKey_Enter}, {SfmlKey::Backspace, ImGuiKey_Backspace}, {SfmlKey::Escape, ImGuiKey_Escape},
    {SfmlKey::A, ImGuiKey_A}, {SfmlKey::C, ImGuiKey_C}, {SfmlKey::V, ImGuiKey_V}, {SfmlKey::X, ImGuiKey_X},
    {SfmlKey::Z, ImGuiKey_Z}, {SfmlKey::Y, ImGuiKey_Y}};
// clang-format on

sf::Vertex vertex_of(const ImDrawVert& vertex, sf::Vector2f texels) {
  const auto channel = [&](int shift) { return static_cast<std::uint8_t>(vertex.col >> shift); };
  return {{vertex.pos.x, vertex.pos.y},
          {channel(IM_COL32_R_SHIFT), channel(IM_COL32_G_SHIFT), channel(IM_COL32_B_SHIFT), channel(IM_COL32_A_SHIFT)},
          {vertex.uv.x * texels.x, vertex.uv.y * texels.y}};
}

/// SFML 2 has no scissors, but a view draws only within its viewport.
sf::View clipped_view(const ImVec4& clip, const ImVec2& display) {
  const sf::Vector2f corner(std::floor(clip.x), std::floor(clip.y));
  const sf::Vector2f size = sf::Vector2f(std::floor(clip.z), std::floor(clip.w)) - corner;
  sf::View view(sf::FloatRect(corner, size));
  view.setViewport({{corner.x / display.x, corner.y / display.y}, {size.x / display.x, size.y / display.y}});
  return view;
}

}  // namespace

ImGuiBackend::ImGuiBackend() {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  io.Fonts->Flags |= ImFontAtlasFlags_NoBakedLines;  // Those need a smooth texture, which would blur the font.
  unsigned char* pixels = nullptr;
  int width = 0;
  int height = 0;
  io.Fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
  if (sfml::resize(font_, {unsigned(width), unsigned(height)})) font_.update(pixels);
}

ImGuiBackend::~ImGuiBackend() { ImGui::DestroyContext(); }

float ImGuiBackend::zoom(sf::Vector2u window) { return float(std::max(1U, std::min(window.x / 1100, window.y / 620))); }

void ImGuiBackend::begin_frame(sf::Vector2u window) {
  ImGuiIO& io = ImGui::GetIO();
  const float scale = zoom(window);
  io.DisplaySize = {float(window.x) / scale, float(window.y) / scale};
  io.DeltaTime = std::max(clock_.restart().asSeconds(), 1e-4F);
  feed_events(scale);
  ImGui::NewFrame();
}

/// ImGui is given the state of things once a frame, so a click shorter than a frame is spread over two. It must
/// also see the mouse over a button before it sees the press.
void ImGuiBackend::feed_events(float scale) {
  for (bool moved = false; !events_.empty();) {
    const WindowEvent event = events_.front();
    if (moved && event.what == WindowEvent::button && event.down) return;
    events_.pop_front();
    if (apply(event, scale)) return;
    moved = moved || event.what == WindowEvent::pointer_moved;
  }
}

bool ImGuiBackend::apply(const WindowEvent& event, float scale) {
  ImGuiIO& io = ImGui::GetIO();
  const ImVec2 place(float(event.place.x) / scale, float(event.place.y) / scale);
  switch (event.what) {
    case WindowEvent::pointer_moved: io.MousePos = place; return false;
    case WindowEvent::wheel:
      io.MouseWheelH += event.turn.x;
      io.MouseWheel += event.turn.y;
      return false;
    case WindowEvent::letter: io.AddInputCharacter(event.unicode); return false;
    case WindowEvent::button:
      io.MousePos = place;
      io.MouseDown[int(event.which)] = event.down;
      return true;
    case WindowEvent::key: apply_key(event); return true;
    case WindowEvent::focus_lost:
      keys_down_.clear();
      imgui::release_keys();
      std::ranges::fill(io.MouseDown, false);
      return true;
    default: return false;
  }
}

void ImGuiBackend::apply_key(const WindowEvent& event) {
  event.down ? void(keys_down_.insert(event.code)) : void(keys_down_.erase(event.code));
  imgui::set_control(keys_down_.contains(SfmlKey::LControl) || keys_down_.contains(SfmlKey::RControl));
  imgui::set_shift(keys_down_.contains(SfmlKey::LShift) || keys_down_.contains(SfmlKey::RShift));
  if (editing_keys.contains(event.code)) imgui::set_key(editing_keys.at(event.code), event.down);
}

void ImGuiBackend::draw(sf::RenderTarget& target) {
  ImGui::Render();
  const ImDrawData& data = *ImGui::GetDrawData();
  const sf::View whole = target.getView();
  for (int number = 0; number < data.CmdListsCount; ++number) {
    const ImDrawList* list = data.CmdLists[number];
    for (const ImDrawCmd& command : list->CmdBuffer) {
      const ImVec4& clip = command.ClipRect;
      if (clip.z - clip.x < 1 || clip.w - clip.y < 1) continue;
      vertices_.clear();
      for (const ImDrawIdx index : std::span(list->IdxBuffer.Data + command.IdxOffset, command.ElemCount)) {
        vertices_.push_back(vertex_of(list->VtxBuffer.Data[command.VtxOffset + index], sf::Vector2f(font_.getSize())));
      }
      target.setView(clipped_view(clip, data.DisplaySize));
      target.draw(vertices_.data(), vertices_.size(), sf::PrimitiveType::Triangles, &font_);
    }
  }
  target.setView(whole);
}

}  // namespace troupe::app
