#include "bake/import/obj_text.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include "bake/import/words.hpp"

namespace brickyard {
namespace {

/// How many of each the file has before some place.
struct ObjCounts {
  std::size_t positions = 0, uvs = 0;
};

/// What some whole statements of a file say, as far as that can be told without the others.
struct ObjPiece : ObjVertices {
  /// Each but the first follows a statement that names something.
  std::vector<std::pair<std::string, ObjRun>> runs{1};
  std::uint32_t lines = 0;    ///< Up to the fault, if there is one.
  bool needs_counts = false;  ///< It counts back from the latest vertex, and did not know how many came before it.
  Result<> outcome;
};

/// Takes the text up to a slash off a word, with the slash.
std::string_view take_field(std::string_view& word) {
  const std::string_view field(word.begin(), std::ranges::find(word, '/'));
  word.remove_prefix(std::min(field.size() + 1, word.size()));
  return field;
}

class PieceParser {
 public:
  explicit PieceParser(std::optional<ObjCounts> before) : before_(before) {}

  ObjPiece parse(std::string_view text) && {
    piece_.outcome = statements(text);
    return std::move(piece_);
  }

 private:
  Result<> statements(std::string_view text) {
    const bool ends_line = text.ends_with('\n') || text.ends_with('\r');
    std::string joined;
    while (!text.empty()) {
      ++piece_.lines;
      std::string_view line = trimmed(take_line(text));
      if (line.ends_with('\\') && !line.starts_with('#')) {
        joined.append(line).back() = ' ';
        if (!text.empty()) continue;
        line = {};
      }
      BY_CHECK(statement(joined.empty() ? line : joined.append(line)));
      joined.clear();
    }
    const std::vector<ObjFace>& faces = piece_.runs.back().second.faces;
    if (!ends_line && !faces.empty() && faces.back().line == piece_.lines && faces.back().corners < 3)
      return bad_input("the file is cut short in the middle of a face");
    return {};
  }

  Result<> statement(std::string_view line) {
    std::string_view rest = line;
    const std::string_view key = take_word(rest);
    if (is_word(key, "v")) return position(rest);
    if (is_word(key, "f")) return face(rest);
    if (is_word(key, "vt")) {
      BY_CHECK(numbers(rest, 1));
      piece_.uvs.emplace_back(numbers_[0], numbers_.size() > 1 ? numbers_[1] : 0);
    } else if (is_word(key, "usemtl") || is_word(key, "mtllib") || is_word(key, "o") || is_word(key, "g")) {
      if (line != piece_.runs.back().first) piece_.runs.emplace_back(line, ObjRun());
    } else if (key == "<<<<<<<") {
      return bad_input("the file has a merge conflict");
    }
    return {};
  }

  Result<> numbers(std::string_view line, std::size_t least) {
    numbers_.clear();
    for (auto word = take_word(line); !word.empty() && word[0] != '#'; word = take_word(line)) {
      auto number = number_of(word);
      if (!number && word.find('#') != std::string_view::npos) {
        number = number_of(word.substr(0, word.find('#')));
        line = {};
      }
      if (!number) return bad_input(fmt::format("\"{:.40}\" is not a number", word));
      numbers_.push_back(static_cast<float>(*number));
    }
    if (numbers_.size() < least) return bad_input("a vertex has too few numbers; is the file cut short?");
    return {};
  }

  /// After x, y and z may come a weight, which only curves use, or a colour with or without alpha.
  Result<> position(std::string_view line) {
    BY_CHECK(numbers(line, 3));
    if (numbers_.size() >= 6) {
      piece_.colors.resize(piece_.positions.size());
      piece_.colors.emplace_back(glm::vec3(numbers_[3], numbers_[4], numbers_[5]));
    }
    piece_.positions.emplace_back(numbers_[0], numbers_[1], numbers_[2]);
    return {};
  }

  /// Counted from 1, or backwards from the latest. The piece has `own` of that kind so far.
  std::uint32_t index_from(std::string_view field, std::size_t own, std::size_t ObjCounts::* kind) {
    std::int64_t index = integer_of(field).value_or(0);
    if (index < 0 && !before_) {
      piece_.needs_counts = true;
      return 0;
    }
    index += index < 0 ? static_cast<std::int64_t>((*before_).*kind + own) : -1;
    return index >= 0 && index < ObjCorner::none ? static_cast<std::uint32_t>(index) : ObjCorner::none;
  }

  Result<> face(std::string_view line) {
    ObjRun& run = piece_.runs.back().second;
    line = line.substr(0, line.find('#'));
    std::uint32_t count = 0;
    for (auto word = take_word(line); !word.empty(); word = take_word(line), ++count) {
      std::string_view fields = word;
      ObjCorner corner{index_from(take_field(fields), piece_.positions.size(), &ObjCounts::positions)};
      if (corner.position == ObjCorner::none)
        return bad_input(
            fmt::format("\"{:.40}\" {}", word,
                        word[0] == '-' ? "counts back past the first vertex" : "is not the number of a vertex"));
      if (!fields.empty()) corner.uv = index_from(take_field(fields), piece_.uvs.size(), &ObjCounts::uvs);
      run.corners.push_back(corner);
    }
    run.faces.push_back({count, piece_.lines});
    return {};
  }

  std::optional<ObjCounts> before_;
  ObjPiece piece_;
  std::vector<float> numbers_;
};

/// A name may hold a `#`, so only one between blanks starts a comment.
std::string names_on(std::string_view line) { return std::string(trimmed(line.substr(0, line.find(" # ")))); }

/// Joins pieces in their order, and gives their runs the materials and nodes that were named last.
class PieceJoiner {
 public:
  explicit PieceJoiner(ObjCounts all) {
    content_.positions.reserve(all.positions);
    content_.uvs.reserve(all.uvs);
  }

  Result<> add(ObjPiece piece) {
    if (!piece.outcome) return fail(at_obj_line(piece.outcome.error(), lines_ + piece.lines));
    const auto append = [](auto& to, const auto& from) { to.insert(to.end(), from.begin(), from.end()); };
    if (!piece.colors.empty()) content_.colors.resize(content_.positions.size());
    append(content_.colors, piece.colors);
    append(content_.positions, piece.positions);
    append(content_.uvs, piece.uvs);
    for (auto& [naming, run] : piece.runs) {
      name(naming);
      if (!run.faces.empty())
        content_.runs.push_back({std::move(run.faces), std::move(run.corners), material_, lines_, node_});
    }
    lines_ += piece.lines;
    return {};
  }

  ObjContent finish() && { return std::move(content_); }

 private:
  void name(std::string_view line) {
    const std::string_view key = take_word(line);
    if (is_word(key, "usemtl")) {
      material_ = content_.materials.try_emplace(names_on(line), content_.materials.size()).first->second;
    } else if (is_word(key, "mtllib")) {
      std::string names = names_on(line);
      if (std::ranges::count(content_.libraries, names) == 0) content_.libraries.push_back(std::move(names));
    } else if (is_word(key, "o")) {
      node_ = object_ = node_named(trimmed(line), std::nullopt);
    } else if (is_word(key, "g")) {
      // Each word is a group, but exporters also write one name with spaces.
      node_ = object_;
      for (std::string_view words = line; !words.empty();) node_ = node_named(take_word(words), node_);
      if (std::ranges::any_of(trimmed(line), is_blank)) node_ = node_named(trimmed(line), node_);
    }
  }

  std::optional<std::uint32_t> node_named(std::string_view name, std::optional<std::uint32_t> parent) {
    if (name.empty()) return parent;
    const auto [known, is_new] = known_nodes_.try_emplace({std::string(name), parent}, content_.nodes.size());
    if (is_new) content_.nodes.push_back({std::string(name), parent});
    return known->second;
  }

  ObjContent content_;
  std::uint32_t lines_ = 0, material_ = 0;
  std::optional<std::uint32_t> object_, node_;
  std::map<std::pair<std::string, std::optional<std::uint32_t>>, std::uint32_t> known_nodes_;
};

/// Cuts only after a line that the next does not continue.
std::vector<std::string_view> cut_into_pieces(std::string_view text, std::size_t piece_bytes) {
  std::vector<std::string_view> pieces;
  for (std::size_t end = text.find('\n', piece_bytes); end != std::string_view::npos;) {
    const std::size_t first = text.substr(0, end).rfind('\n') + 1;
    if (trimmed(text.substr(first, end - first)).ends_with('\\')) {
      end = text.find('\n', end + 1);
    } else {
      pieces.push_back(text.substr(0, end + 1));
      text.remove_prefix(end + 1);
      end = text.find('\n', piece_bytes);
    }
  }
  pieces.push_back(text);
  return pieces;
}

}  // namespace

Error at_obj_line(const Error& error, std::uint32_t line) { return error.in(fmt::format("line {}", line)); }

Result<ObjContent> parse_obj(std::string_view text, std::size_t piece_bytes) {
  BY_CHECK(check_no_zeros(text));
  const std::vector<std::string_view> texts = cut_into_pieces(text, piece_bytes);
  std::vector<ObjPiece> pieces(texts.size());
  std::vector<ObjCounts> before(1);
  tbb::parallel_for(std::size_t{0}, pieces.size(), [&](std::size_t i) {
    pieces[i] = PieceParser(i == 0 ? std::optional(before[0]) : std::nullopt).parse(texts[i]);
  });
  for (const ObjPiece& piece : pieces)
    before.push_back({before.back().positions + piece.positions.size(), before.back().uvs + piece.uvs.size()});
  tbb::parallel_for(std::size_t{0}, pieces.size(), [&](std::size_t i) {
    if (pieces[i].needs_counts) pieces[i] = PieceParser(before[i]).parse(texts[i]);
  });
  PieceJoiner joiner(before.back());
  for (ObjPiece& piece : pieces) BY_CHECK(joiner.add(std::move(piece)));
  return std::move(joiner).finish();
}

}  // namespace brickyard
