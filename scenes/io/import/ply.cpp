// PLY files, in text and in binary. Assimp takes a file that is cut short for a whole one, or never returns from it.

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "exec/math.h"
#include "scenes/io/error_context.h"
#include "scenes/io/import/mesh_files.h"
#include "scenes/io/import/mesh_scanner.h"
#include "scenes/io/import/polygons.h"
#include "scenes/io/spelling.h"

namespace scree {
namespace {

struct PlyNumber {
    std::size_t size;
    enum Kind : std::uint8_t { Signed, Unsigned, Real } kind;
};

struct PlyProperty {
    std::optional<PlyNumber> length;  ///< Set for a list.
    PlyNumber number;
    std::string_view name;
};

struct PlyElement {
    std::string_view name;
    std::size_t count;
    std::vector<PlyProperty> properties{};
};

PlyNumber plyNumberNamed(std::string_view name) {
    using enum PlyNumber::Kind;
    static const std::map<std::string_view, PlyNumber> kTypes{
        {"char", {1, Signed}},  {"int8", {1, Signed}},  {"uchar", {1, Unsigned}},  {"uint8", {1, Unsigned}},
        {"short", {2, Signed}}, {"int16", {2, Signed}}, {"ushort", {2, Unsigned}}, {"uint16", {2, Unsigned}},
        {"int", {4, Signed}},   {"int32", {4, Signed}}, {"uint", {4, Unsigned}},   {"uint32", {4, Unsigned}},
        {"float", {4, Real}},   {"float32", {4, Real}}, {"double", {8, Real}},     {"float64", {8, Real}}};
    if (!kTypes.contains(name)) {
        throw InputError(fmt::format(R"(its header has the unknown type "{}")", excerpt(name)));
    }
    return kTypes.at(name);
}

class PlyReader {
public:
    explicit PlyReader(std::string_view bytes) : file_(bytes) {}

    Scene read() {
        readHeader();
        for (const PlyElement& element : elements_) {
            for (std::size_t i = 0; i < element.count && !element.properties.empty(); ++i) {
                readItem(element);
            }
        }
        if (faceEnds_.empty() && !model_.vertices.empty()) {
            throw InputError("it is a cloud of points, with no faces");
        }
        if (const auto most = std::ranges::max_element(corners_);
            most != corners_.end() && *most >= model_.vertices.size()) {
            throw InputError(fmt::format("a face names vertex {}, and the file has {}", *most, model_.vertices.size()));
        }
        std::size_t first = 0;
        for (const std::size_t end : faceEnds_) {
            appendFace(model_, std::span(corners_).subspan(first, end - first));
            first = end;
        }
        return sceneryOf(std::move(model_), {.up = UpAxis::Z});
    }

private:
    void readHeader() {
        if (!sameName(file_.word(), "ply")) {
            throw InputError(R"(it does not begin with "ply")");
        }
        for (std::string_view keyword = file_.word(); keyword != "end_header"; keyword = file_.word()) {
            if (keyword.empty()) {
                throw InputError(R"(it is cut short, and has no "end_header")");
            }
            if (keyword == "format") {
                constexpr std::array<std::string_view, 3> kFormats{"ascii", "binary_little_endian",
                                                                   "binary_big_endian"};
                const auto* const format = std::ranges::find(kFormats, file_.word());
                if (format == kFormats.end()) {
                    throw InputError("its header names an unknown format");
                }
                file_.encoding = static_cast<MeshScanner::Encoding>(format - kFormats.begin());
            } else if (keyword == "element") {
                elements_.push_back({file_.word(), file_.countInText()});
            } else if (keyword == "property" && !elements_.empty()) {
                const std::string_view type = file_.word();
                elements_.back().properties.push_back(
                    type == "list"
                        ? PlyProperty{plyNumberNamed(file_.word()), plyNumberNamed(file_.word()), file_.word()}
                        : PlyProperty{std::nullopt, plyNumberNamed(type), file_.word()});
            }
            file_.line();
        }
        file_.line();
    }

    double next(PlyNumber type) {
        if (type.kind == PlyNumber::Real || file_.encoding == MeshScanner::Encoding::Text) {
            return file_.real(type.size);
        }
        const std::int64_t value = file_.integer(type.size);
        return static_cast<double>(type.kind == PlyNumber::Signed ? value : value & ((1LL << (8 * type.size)) - 1));
    }

    u32 nextIndex(PlyNumber type) {
        const double value = next(type);
        if (!(value >= 0 && value <= UINT32_MAX) || value != std::floor(value)) {
            throw InputError(fmt::format("a list has {} in place of a length or an index", value));
        }
        return static_cast<u32>(value);
    }

    void readList(PlyNumber length, PlyNumber number, bool isFace) {
        for (u32 left = nextIndex(length); left > 0; --left) {
            isFace ? corners_.push_back(nextIndex(number)) : void(next(number));
        }
        if (isFace) {
            faceEnds_.push_back(corners_.size());
        }
    }

    void readItem(const PlyElement& element) {
        constexpr std::array<std::string_view, 9> kParts{"x", "y", "z", "nx", "ny", "nz", "red", "green", "blue"};
        constexpr std::size_t kRed = 6;
        std::array<double, kParts.size() + 1> parts{};
        bool hasColour = false;
        for (const auto& [length, number, name] : element.properties) {
            if (length) {
                readList(*length, number, element.name == "face" && name.starts_with("vertex_ind"));
                continue;
            }
            const auto place = static_cast<std::size_t>(std::ranges::find(kParts, name) - kParts.begin());
            const bool isWholeColour = place >= kRed && number.kind != PlyNumber::Real;
            parts.at(place) =
                std::clamp(next(number), -1e15, 1e15) / (isWholeColour ? (number.size == 2 ? 65535 : 255) : 1);
            hasColour = hasColour || place == kRed;
        }
        if (element.name == "vertex") {
            const auto triple = [&](std::size_t first) {
                return glm::dvec3(parts[first], parts[first + 1], parts[first + 2]);
            };
            model_.vertices.push_back({fromZUp(toFloat3(triple(0))), fromZUp(toFloat3(directionOr(triple(3), Vec3(0)))),
                                       hasColour ? packColour(triple(kRed)) : 0});
        }
    }

    MeshScanner file_;
    std::vector<PlyElement> elements_;
    Model model_;
    std::vector<u32> corners_;
    std::vector<std::size_t> faceEnds_;
};

}  // namespace

Scene parsePly(std::string_view bytes, std::string_view source) {
    return naming(source, [&] { return PlyReader(bytes).read(); });
}

}  // namespace scree
