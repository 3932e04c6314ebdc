#include <ft2build.h>

#include <freetype/freetype.h>
#include <freetype/ftadvanc.h>
#include <freetype/ftoutln.h>

#include <troupe/typesetting.hpp>

namespace troupe::type {
namespace {

constexpr std::size_t most_letters = 1 << 18;
constexpr FT_Pos longest_letter_side = 1024 * 64;

}  // namespace

struct Face::Parts {
  Parts() = default;
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;
  ~Parts() { FT_Done_FreeType(library); }

  std::string bytes;
  FT_Library library = nullptr;  ///< One for each face, as it may be used by only one thread.
  FT_Face face = nullptr;
};

Face::Face(std::string bytes, const Location& file) : parts_(std::make_unique<Parts>()) {
  parts_->bytes = std::move(bytes);
  if (FT_Init_FreeType(&parts_->library) != 0) throw std::bad_alloc();
  const auto* data = reinterpret_cast<const FT_Byte*>(parts_->bytes.data());
  FT_Face& face = parts_->face;
  if (FT_New_Memory_Face(parts_->library, data, FT_Long(parts_->bytes.size()), 0, &face) != 0 || !FT_IS_SFNT(face)) {
    throw Error("this is not a TrueType or OpenType font, or it is damaged", file);
  }
  if (!FT_IS_SCALABLE(face) || face->units_per_EM == 0) throw Error("this font has no outlines", file);
  if (FT_Select_Charmap(face, FT_ENCODING_UNICODE) != 0) throw Error("this font has no Unicode letters", file);
}

Face::Face(Face&& other) noexcept = default;
Face::~Face() = default;

Assets::Font Face::metrics() const {
  FT_Face face = parts_->face;
  Assets::Font font{.units_per_em = face->units_per_EM, .ascent = face->ascender, .line_height = face->height};
  FT_UInt glyph = 0;
  for (FT_ULong letter = FT_Get_First_Char(face, &glyph); glyph != 0 && font.advances.size() < most_letters;
       letter = FT_Get_Next_Char(face, letter, &glyph)) {
    FT_Fixed advance = 0;
    FT_Get_Advance(face, glyph, FT_LOAD_NO_SCALE, &advance);
    font.advances.emplace_hint(font.advances.end(), char32_t(letter), std::clamp<Int>(advance, 0, 0xffff));
  }
  return font;
}

bool Face::has(char32_t letter) const { return FT_Get_Char_Index(parts_->face, letter) != 0; }

Face::Picture Face::picture_of(char32_t letter, int across, int down) {
  FT_Face face = parts_->face;
  // With no hinting, a font's own programs never run.
  if (FT_Set_Pixel_Sizes(face, FT_UInt(across), FT_UInt(down)) != 0 ||
      FT_Load_Char(face, letter, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) != 0) {
    return {};
  }
  FT_BBox box{};
  FT_Outline_Get_CBox(&face->glyph->outline, &box);
  if (std::max(box.xMax - box.xMin, box.yMax - box.yMin) > longest_letter_side) return {};
  if (FT_Render_Glyph(face->glyph, FT_RENDER_MODE_NORMAL) != 0) return {};
  const FT_Bitmap& bitmap = face->glyph->bitmap;
  Picture picture{face->glyph->bitmap_left, -face->glyph->bitmap_top, int(bitmap.width)};
  for (std::ptrdiff_t row = 0; row < bitmap.rows && bitmap.width > 0; ++row) {
    const unsigned char* first = bitmap.buffer + row * bitmap.pitch;
    picture.coverage.insert(picture.coverage.end(), first, first + bitmap.width);
  }
  return picture;
}

}  // namespace troupe::type
