#include "runtime/replication/command_codec.hpp"

#include <optional>

#include "runtime/replication/message.hpp"

namespace brickyard {
namespace {

// Each lists the fields of a value in the order of their bytes, for writing and reading alike.
void fields(auto& code, glm::ivec3& v) { code(v.x, v.y, v.z); }
void fields(auto& code, glm::ivec4& v) { code(v.x, v.y, v.z, v.w); }
template <int Shift>
void fields(auto& code, Coord<Shift>& at) {
  code(at.x, at.y, at.z);
}
template <class Cell>
void fields(auto& code, Box<Cell>& box) {
  code(box.min, box.max);
}
void fields(auto& code, Look& look) { code(look.material, look.color.r, look.color.g, look.color.b); }
void fields(auto& code, PiecePose& pose) { code(pose.debris, pose.pivot, pose.at, pose.turn); }
void fields(auto& code, Shot& it) {
  code(it.from, it.direction, it.power, it.range, it.seed, it.pieces, it.first_unseen);
}
void fields(auto& code, Blast& it) {
  code(it.at, it.radius, it.power, it.seed, it.resolution, it.occluders, it.pieces, it.first_unseen);
}
void fields(auto& code, Carve& it) { code(it.box); }
void fields(auto& code, Place& it) { code(it.box, it.look, it.anchor); }
void fields(auto& code, Discard& it) { code(it.debris); }
void fields(auto& code, Settle& it) { code(it.pose, it.drop); }

template <class T>
concept Unsigned = std::is_unsigned_v<T> || std::is_enum_v<T>;

struct FieldWriter {
  ByteWriter out;

  void operator()(auto&... values) { (put(values), ...); }
  template <class T>
  void put(T& value) {
    if constexpr (std::is_same_v<T, std::int32_t>) {
      out.varint(static_cast<std::uint32_t>(value) << 1 ^ static_cast<std::uint32_t>(value >> 31));
    } else if constexpr (Unsigned<T>) {
      out.varint(static_cast<std::uint64_t>(value));
    } else {
      fields(*this, value);
    }
  }
  template <class T>
  void put(std::vector<T>& list) {
    out.varint(list.size());
    for (T& item : list) put(item);
  }
  void put(std::optional<DebrisId>& id) { out.varint(id ? static_cast<std::uint64_t>(*id) + 1 : 0); }
};

struct FieldReader {
  ByteReader in;

  void operator()(auto&... values) { (get(values), ...); }
  template <class T>
  void get(T& value) {
    if constexpr (std::is_same_v<T, std::int32_t>) {
      const auto zigzag = in.below<std::uint32_t>(std::uint64_t{1} << 32);
      value = static_cast<std::int32_t>(zigzag >> 1 ^ (0 - (zigzag & 1)));
    } else if constexpr (Unsigned<T>) {
      const std::uint64_t number = in.varint();
      value = static_cast<T>(number);
      in.require(static_cast<std::uint64_t>(value) == number);
    } else {
      fields(*this, value);
    }
  }
  template <class T>
  void get(std::vector<T>& list) {
    list.resize(in.count(6));
    for (T& item : list) get(item);
  }
  void get(std::optional<DebrisId>& id) {
    if (const std::uint64_t number = in.varint(); number != 0) id = DebrisId{number - 1};
  }
};

template <std::size_t Kind = 0>
std::optional<Command> blank_command(std::uint64_t kind) {
  if constexpr (Kind == std::variant_size_v<Command>) {
    return std::nullopt;
  } else {
    return kind == Kind ? Command(std::in_place_index<Kind>) : blank_command<Kind + 1>(kind);
  }
}

}  // namespace

Bytes encode_command(const Command& command) {
  FieldWriter writer{begin_message(command.index())};
  std::visit([&](auto copy) { writer(copy); }, command);
  return writer.out.take();
}

Result<Command> decode_command(ByteView bytes, const Catalog& catalog) {
  FieldReader reader{ByteReader(bytes)};
  BY_TRY(const std::uint64_t kind, open_message(reader.in));
  std::optional<Command> command = blank_command(kind);
  if (command) std::visit(reader, *command);
  if (!command || !reader.in.finished()) return damaged("these bytes are no command");
  BY_CHECK(validate(*command, catalog));
  return *std::move(command);
}

}  // namespace brickyard
