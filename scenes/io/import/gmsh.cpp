// Gmsh's MSH format, versions 2 and 4.1.

#include <fmt/format.h>

#include <algorithm>

#include "scenes/io/error_context.h"
#include "scenes/io/import/cell_mesh.h"
#include "scenes/io/import/mesh_scanner.h"
#include "scenes/io/spelling.h"

namespace scree {
namespace {

struct GmshType {
    CellShape shape;
    std::uint8_t corners, nodes;
};

GmshType gmshTypeOf(std::int64_t number) {
    using enum CellShape;
    static constexpr auto kTypes = std::to_array<GmshType>(
        {{Line, 2, 2},         {Polygon, 3, 3},     {Polygon, 4, 4},  {Tetrahedron, 4, 4},  {Hexahedron, 8, 8},
         {Wedge, 6, 6},        {Pyramid, 5, 5},     {Line, 2, 3},     {Polygon, 3, 6},      {Polygon, 4, 9},
         {Tetrahedron, 4, 10}, {Hexahedron, 8, 27}, {Wedge, 6, 18},   {Pyramid, 5, 14},     {Vertex, 1, 1},
         {Polygon, 4, 8},      {Hexahedron, 8, 20}, {Wedge, 6, 15},   {Pyramid, 5, 13},     {Polygon, 3, 9},
         {Polygon, 3, 10},     {Polygon, 3, 12},    {Polygon, 3, 15}, {Polygon, 3, 15},     {Polygon, 3, 21},
         {Line, 2, 4},         {Line, 2, 5},        {Line, 2, 6},     {Tetrahedron, 4, 20}, {Tetrahedron, 4, 35},
         {Tetrahedron, 4, 56}});
    if (number < 1 || number > std::ssize(kTypes)) {
        throw InputError(
            fmt::format("it has elements of type {}, which cannot be read. Mesh it with order 1 or 2", number));
    }
    return kTypes.at(number - 1);
}

class GmshReader {
public:
    explicit GmshReader(std::string_view bytes) : file_(bytes) {}

    CellMesh read() {
        for (std::string_view section = file_.word(); !section.empty(); section = file_.word()) {
            if (section == "$MeshFormat") {
                readFormat();
            } else if (section.starts_with('$') && (hasFormat_ || section == "$Comments")) {
                readSection(section);
            } else if (hasFormat_) {
                continue;
            } else {
                throw InputError("it is not a Gmsh mesh of version 2 or 4.1, which starts with $MeshFormat");
            }
            file_.skipPast(fmt::format("$End{}", section.substr(1)));
        }
        return std::move(mesh_);
    }

private:
    static constexpr std::size_t kInt = 4, kDouble = 8;

    void readFormat() {
        const std::string_view version = file_.word();
        isVersion2_ = version == "2" || version.starts_with("2.");
        if (!isVersion2_ && version != "4.1") {
            throw InputError(
                fmt::format("it is in version {} of Gmsh's format. Save it as 4.1 or 2.2", excerpt(version)));
        }
        const bool isBinary = file_.word() != "0";
        tagSize_ = file_.word() == "4" || isVersion2_ ? kInt : 8;
        if (isBinary) {
            file_.line();
            file_.encoding = MeshScanner::Encoding::LittleEndian;
            if (file_.integer(kInt) != 1) {
                file_.encoding = MeshScanner::Encoding::BigEndian;
            }
        }
        hasFormat_ = true;
    }

    void readSection(std::string_view section) {
        file_.line();
        if (section == "$Nodes") {
            isVersion2_ ? readNodeList(false) : readNodeBlocks();
            indexNodes();
        } else if (section == "$ParametricNodes") {
            readNodeList(true);
            indexNodes();
        } else if (section == "$Elements") {
            isVersion2_ ? readElementList() : readElementBlocks();
        } else {
            return;
        }
        // A count that is too low would otherwise lose the rest of the list in silence.
        if (MeshScanner ahead = file_; !ahead.word().starts_with("$End")) {
            throw InputError(fmt::format("{} does not end where its count says that it should", section));
        }
    }

    void addNode(std::int64_t tag) {
        places_.emplace_back(tag, static_cast<std::uint32_t>(mesh_.pointCount()));
        mesh_.addPoint(tag, file_.point(kDouble));
    }

    void indexNodes() {
        std::ranges::sort(places_);
        const auto twice = std::ranges::adjacent_find(places_, {}, &Place::first);
        if (twice != places_.end()) {
            throw InputError(fmt::format("it has node {} twice", twice->first));
        }
    }

    void readNodeList(bool hasParameters) {
        std::size_t count = file_.countInText();
        for (file_.line(); count > 0; --count) {
            addNode(file_.integer(kInt));
            if (hasParameters) {
                const std::int64_t dimension = file_.integer(kInt);
                skipIntegers(1, kInt);
                skipReals(dimension % 3);  // Only a node on a curve or a surface has any.
            }
        }
    }

    /// The number of blocks. The totals and the range of tags that follow it are not needed.
    std::size_t readBlockCount() {
        const std::size_t blocks = file_.count(tagSize_);
        skipIntegers(3, tagSize_);
        return blocks;
    }

    void skipIntegers(std::size_t count, std::size_t size) {
        for (; count > 0; --count) {
            file_.integer(size);
        }
    }

    void skipReals(std::int64_t count) {
        for (; count > 0; --count) {
            file_.real(kDouble);
        }
    }

    void readNodeBlocks() {
        for (std::size_t blocks = readBlockCount(); blocks > 0; --blocks) {
            const std::int64_t dimension = file_.integer(kInt);
            skipIntegers(1, kInt);
            const std::int64_t parameters = file_.integer(kInt) != 0 ? dimension : 0;
            std::vector<std::int64_t> tags(file_.count(tagSize_));
            std::ranges::generate(tags, [&] { return file_.integer(tagSize_); });
            for (const std::int64_t tag : tags) {
                addNode(tag);
                skipReals(parameters);
            }
        }
    }

    void readElement(std::int64_t tag, GmshType type) {
        nodes_.resize(type.nodes);
        for (std::uint32_t& node : nodes_) {
            const std::int64_t named = file_.integer(tagSize_);
            const auto found = std::ranges::lower_bound(places_, named, {}, &Place::first);
            if (found == places_.end() || found->first != named) {
                throw InputError(fmt::format("element {} names node {}, which the file does not have", tag, named));
            }
            node = found->second;
        }
        mesh_.addCell(tag, type.shape, type.corners, nodes_);
    }

    void readElementList() {
        std::size_t left = file_.countInText();
        file_.line();
        for (; left > 0 && file_.encoding == MeshScanner::Encoding::Text; --left) {
            const std::int64_t tag = file_.integer(kInt);
            const GmshType type = gmshTypeOf(file_.integer(kInt));
            skipIntegers(file_.count(kInt), kInt);
            readElement(tag, type);
        }
        while (left > 0) {
            const GmshType type = gmshTypeOf(file_.integer(kInt));
            std::size_t run = file_.count(kInt);
            for (const std::size_t labels = file_.count(kInt); run > 0 && left > 0; --run, --left) {
                const std::int64_t tag = file_.integer(kInt);
                skipIntegers(labels, kInt);
                readElement(tag, type);
            }
        }
    }

    void readElementBlocks() {
        for (std::size_t blocks = readBlockCount(); blocks > 0; --blocks) {
            skipIntegers(2, kInt);
            const GmshType type = gmshTypeOf(file_.integer(kInt));
            for (std::size_t count = file_.count(tagSize_); count > 0; --count) {
                readElement(file_.integer(tagSize_), type);
            }
        }
    }

    using Place = std::pair<std::int64_t, std::uint32_t>;

    MeshScanner file_;
    CellMesh mesh_{"node", "element"};
    bool hasFormat_ = false, isVersion2_ = false;
    std::size_t tagSize_ = kInt;
    std::vector<Place> places_;  ///< Each node's tag, and its place in the mesh.
    std::vector<std::uint32_t> nodes_;
};

}  // namespace

ImportedMesh parseGmsh(std::string_view bytes, std::string_view source) {
    return naming(source, [&] { return GmshReader(bytes).read().finish(source); });
}

}  // namespace scree
