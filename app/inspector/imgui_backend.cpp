#include "inspector/imgui_backend.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace troupe::app {
namespace {

void map_keys(ImGuiIO& io) {
  using Key = sf::Keyboard;
  const std::initializer_list<std::pair<ImGuiKey, Key::Key>> keys{{ImGuiKey_Tab, Key::Tab},
                                                                  {ImGuiKey_LeftArrow, Key::Left},
                                                                  {ImGuiKey_RightArrow, Key::Right},
                                                                  {ImGuiKey_Home, Key::Home},
                                                                  {ImGuiKey_End, Key::End},
                                                                  {ImGuiKey_Delete, Key::Delete},
                                                                  {ImGuiKey_Enter, Key::Enter},
                                                                  {ImGuiKey_Backspace, Key::Backspace},
                                                                  {ImGuiKey_Escape, Key::Escape},
                                                                  {ImGuiKey_A, Key::A},
                                                                  {ImGuiKey_C, Key::C},
                                                                  {ImGuiKey_V, Key::V},
                                                                  {ImGuiKey_X, Key::X},
                                                                  {ImGuiKey_Z, Key::Z},
                                                                  {ImGuiKey_Y, Key::Y}};
  for (const auto& [theirs, ours] : keys) io.KeyMap[theirs] = ours;
}

/// Returns true if a key or button went down or up.
bool apply_event(ImGuiIO& io, const sf::Event& event, float scale) {
  const auto point = [&](int x, int y) { io.MousePos = {float(x) / scale, float(y) / scale}; };
  switch (event.type) {
    case sf::Event::MouseMoved: point(event.mouseMove.x, event.mouseMove.y); return false;
    case sf::Event::MouseWheelScrolled:
      (event.mouseWheelScroll.wheel == sf::Mouse::VerticalWheel ? io.MouseWheel : io.MouseWheelH) +=
          event.mouseWheelScroll.delta;
      return false;
    case sf::Event::TextEntered: io.AddInputCharacter(event.text.unicode); return false;
    case sf::Event::MouseButtonPressed:
    case sf::Event::MouseButtonReleased:
      point(event.mouseButton.x, event.mouseButton.y);
      io.MouseDown[event.mouseButton.button] = event.type == sf::Event::MouseButtonPressed;
      return true;
    case sf::Event::KeyPressed:
    case sf::Event::KeyReleased:
      if (event.key.code != sf::Keyboard::Unknown) io.KeysDown[event.key.code] = event.type == sf::Event::KeyPressed;
      io.KeyCtrl = io.KeysDown[sf::Keyboard::LControl] || io.KeysDown[sf::Keyboard::RControl];
      io.KeyShift = io.KeysDown[sf::Keyboard::LShift] || io.KeysDown[sf::Keyboard::RShift];
      return true;
    case sf::Event::LostFocus:
      std::ranges::fill(io.KeysDown, false);
      std::ranges::fill(io.MouseDown, false);
      io.KeyCtrl = io.KeyShift = false;
      return true;
    default: return false;
  }
}

sf::Vertex vertex_of(const ImDrawVert& vertex, sf::Vector2f texels) {
  const auto channel = [&](int shift) { return static_cast<sf::Uint8>(vertex.col >> shift); };
  return {{vertex.pos.x, vertex.pos.y},
          {channel(IM_COL32_R_SHIFT), channel(IM_COL32_G_SHIFT), channel(IM_COL32_B_SHIFT), channel(IM_COL32_A_SHIFT)},
          {vertex.uv.x * texels.x, vertex.uv.y * texels.y}};
}

/// SFML has no scissors, but a view draws only within its viewport.
sf::View clipped_view(const ImVec4& clip, const ImVec2& display) {
  const sf::FloatRect area(std::floor(clip.x), std::floor(clip.y), std::floor(clip.z) - std::floor(clip.x),
                           std::floor(clip.w) - std::floor(clip.y));
  sf::View view(area);
  view.setViewport({area.left / display.x, area.top / display.y, area.width / display.x, area.height / display.y});
  return view;
}

}  // namespace

ImGuiBackend::ImGuiBackend() {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  io.Fonts->Flags |= ImFontAtlasFlags_NoBakedLines;  // Those need a smooth texture, which would blur the font.
  map_keys(io);
  unsigned char* pixels = nullptr;
  int width = 0;
  int height = 0;
  io.Fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
  font_.create(width, height);
  font_.update(pixels);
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

/// This ImGui only sees the state of things once a frame, so a click shorter than a frame is spread over two. It must
/// also see the mouse over a button before it sees the press.
void ImGuiBackend::feed_events(float scale) {
  for (bool moved = false; !events_.empty();) {
    const sf::Event event = events_.front();
    if (moved && event.type == sf::Event::MouseButtonPressed) return;
    events_.pop_front();
    if (apply_event(ImGui::GetIO(), event, scale)) return;
    moved = moved || event.type == sf::Event::MouseMoved;
  }
}

void ImGuiBackend::draw(sf::RenderTarget& target) {
  ImGui::Render();
  const ImDrawData& data = *ImGui::GetDrawData();
  const sf::View whole = target.getView();
  for (const ImDrawList* list : std::span(data.CmdLists, data.CmdListsCount)) {
    for (const ImDrawCmd& command : list->CmdBuffer) {
      const ImVec4& clip = command.ClipRect;
      if (clip.z - clip.x < 1 || clip.w - clip.y < 1) continue;
      vertices_.clear();
      for (const ImDrawIdx index : std::span(list->IdxBuffer.Data + command.IdxOffset, command.ElemCount)) {
        vertices_.push_back(vertex_of(list->VtxBuffer.Data[command.VtxOffset + index], sf::Vector2f(font_.getSize())));
      }
      target.setView(clipped_view(clip, data.DisplaySize));
      target.draw(vertices_.data(), vertices_.size(), sf::Triangles, &font_);
    }
  }
  target.setView(whole);
}

}  // namespace troupe::app
