// VTK's legacy format, for unstructured grids and polygonal data.

#include <fmt/format.h>

#include <algorithm>

#include "scenes/io/error_context.h"
#include "scenes/io/import/cell_mesh.h"
#include "scenes/io/import/mesh_scanner.h"
#include "scenes/io/spelling.h"

namespace scree {
namespace {

enum VtkCellNumber : std::uint8_t {
    kVtkVertices = 2,
    kVtkLines = 4,
    kVtkStrip = 6,
    kVtkPolygon = 7,
    kVtkPixel = 8,
    kVtkVoxel = 11
};

struct VtkCellType {
    CellShape shape;
    std::uint8_t corners;  ///< Zero if all its points are.
    std::array<std::uint8_t, 5> numbers;
};

VtkCellType vtkCellTypeOf(std::int64_t number, std::int64_t cell) {
    static constexpr auto kTypes = std::to_array<VtkCellType>({{CellShape::Vertex, 0, {0, 1, kVtkVertices}},
                                                               {CellShape::Line, 2, {3, 21, 35, 68}},
                                                               {CellShape::Line, 0, {kVtkLines}},
                                                               {CellShape::Polygon, 3, {5, 22, 34, 69}},
                                                               {CellShape::Polygon, 4, {kVtkPixel, 9, 23, 28, 70}},
                                                               {CellShape::Polygon, 0, {kVtkStrip, kVtkPolygon}},
                                                               {CellShape::Tetrahedron, 4, {10, 24, 71}},
                                                               {CellShape::Hexahedron, 8, {kVtkVoxel, 12, 25, 29, 72}},
                                                               {CellShape::Wedge, 6, {13, 26, 32, 73}},
                                                               {CellShape::Pyramid, 5, {14, 27, 37}}});
    for (const VtkCellType& type : kTypes) {
        if (std::ranges::count(type.numbers, number) > 0) {
            return type;
        }
    }
    throw InputError(
        fmt::format("cell {} is of type {}, which cannot be read. Turn the cells into tetrahedra", cell, number));
}

/// The bytes that a binary file gives to one value.
std::size_t vtkSizeOf(std::string_view type) {
    static constexpr auto kSizes = std::to_array<std::pair<std::string_view, std::size_t>>({{"char", 1},
                                                                                            {"signed_char", 1},
                                                                                            {"unsigned_char", 1},
                                                                                            {"short", 2},
                                                                                            {"unsigned_short", 2},
                                                                                            {"int", 4},
                                                                                            {"unsigned_int", 4},
                                                                                            {"vtkIdType", 4},
                                                                                            {"vtktypeint32", 4},
                                                                                            {"vtktypeuint32", 4},
                                                                                            {"float", 4},
                                                                                            {"long", 8},
                                                                                            {"unsigned_long", 8},
                                                                                            {"vtktypeint64", 8},
                                                                                            {"vtktypeuint64", 8},
                                                                                            {"double", 8}});
    for (const auto& [name, size] : kSizes) {
        if (sameName(type, name)) {
            return size;
        }
    }
    throw InputError(fmt::format("it has numbers of the type \"{}\", which cannot be read", excerpt(type)));
}

class VtkReader {
public:
    explicit VtkReader(std::string_view bytes) : file_(bytes) {}

    CellMesh read() {
        readHeader();
        constexpr auto kLists =
            std::to_array<std::pair<std::string_view, VtkCellNumber>>({{"VERTICES", kVtkVertices},
                                                                       {"LINES", kVtkLines},
                                                                       {"POLYGONS", kVtkPolygon},
                                                                       {"TRIANGLE_STRIPS", kVtkStrip}});
        for (std::string_view key = nextKey();
             !key.empty() && !sameName(key, "POINT_DATA") && !sameName(key, "CELL_DATA"); key = nextKey()) {
            const auto* list =
                std::ranges::find_if(kLists, [&](const auto& entry) { return sameName(key, entry.first); });
            if (sameName(key, "POINTS")) {
                readPoints();
            } else if (sameName(key, "CELLS")) {
                readCells();
            } else if (sameName(key, "CELL_TYPES")) {
                readCellTypes();
                break;
            } else if (list != kLists.end()) {
                readCells();
                addCells([&] { return list->second; });
            } else {
                throw InputError(fmt::format("it has \"{}\" where a section should start", excerpt(key)));
            }
        }
        if (!starts_.empty()) {
            throw InputError("it has CELLS and no CELL_TYPES");
        }
        return std::move(mesh_);
    }

private:
    void readHeader() {
        if (file_.word() != "#" || !sameName(file_.word(), "vtk")) {
            throw InputError("it is not a legacy VTK file, which starts with \"# vtk DataFile\"");
        }
        file_.line();
        file_.line();  // Its title.
        const std::string_view encoding = file_.word();
        if (sameName(encoding, "BINARY")) {
            file_.encoding = MeshScanner::Encoding::BigEndian;
        } else if (!sameName(encoding, "ASCII")) {
            throw InputError(fmt::format("its third line is \"{}\", and should be ASCII or BINARY", excerpt(encoding)));
        }
        file_.word();
        const std::string_view kind = file_.word();
        if (!sameName(kind, "UNSTRUCTURED_GRID") && !sameName(kind, "POLYDATA")) {
            throw InputError(fmt::format("its dataset is \"{}\", and only UNSTRUCTURED_GRID and POLYDATA can be read",
                                         excerpt(kind)));
        }
    }

    /// The next keyword that is about the mesh. Fields and metadata may come anywhere, and end in no fixed way.
    std::string_view nextKey() {
        constexpr std::array kKeys{"POINTS", "CELLS",    "CELL_TYPES",      "CONNECTIVITY", "VERTICES",
                                   "LINES",  "POLYGONS", "TRIANGLE_STRIPS", "POINT_DATA",   "CELL_DATA"};
        std::string_view key = file_.word();
        if (sameName(key, "FIELD") || sameName(key, "METADATA")) {
            while (!key.empty() && std::ranges::count(kKeys, key) == 0) {
                file_.line();
                key = file_.word();
            }
        }
        return key;
    }

    /// The last word of a section's first line.
    std::string_view readType() {
        const std::string_view type = file_.word();
        endLine();
        return type;
    }

    /// Text may go on with its numbers on the same line.
    void endLine() {
        if (file_.encoding != MeshScanner::Encoding::Text) {
            file_.line();
        }
    }

    void readPoints() {
        const std::size_t count = file_.countInText();
        const std::string_view type = readType();
        const std::size_t size = vtkSizeOf(type);
        const bool isReal =
            file_.encoding == MeshScanner::Encoding::Text || sameName(type, "float") || sameName(type, "double");
        const auto whole = [&] { return static_cast<float>(file_.integer(size)); };
        for (std::size_t i = 0; i < count; ++i) {
            mesh_.addPoint(static_cast<std::int64_t>(i),
                           isReal ? file_.point(size) : Float3{whole(), whole(), whole()});
        }
    }

    void append(std::vector<std::int64_t>& list, std::size_t count, std::size_t size) {
        for (; count > 0; --count) {
            list.push_back(file_.integer(size));
        }
    }

    void readCells() {
        std::size_t count = file_.countInText();
        const std::size_t total = file_.countInText();
        endLine();
        starts_.clear();
        indices_.clear();
        if (MeshScanner ahead = file_; sameName(ahead.word(), "OFFSETS")) {
            file_.word();
            append(starts_, count, vtkSizeOf(readType()));
            if (!sameName(nextKey(), "CONNECTIVITY")) {
                throw InputError("its OFFSETS are not followed by CONNECTIVITY");
            }
            append(indices_, total, vtkSizeOf(readType()));
        } else {
            for (starts_ = {0}; count > 0; --count) {
                append(indices_, file_.count(4), 4);
                starts_.push_back(std::ssize(indices_));
            }
        }
        if (!std::ranges::is_sorted(starts_) ||
            (!starts_.empty() && (starts_[0] < 0 || starts_.back() > std::ssize(indices_)))) {
            throw InputError("its OFFSETS do not fit its CONNECTIVITY");
        }
    }

    void readCellTypes() {
        const std::size_t count = file_.countInText();
        const std::size_t cells = std::max<std::size_t>(starts_.size(), 1) - 1;
        if (count != cells) {
            throw InputError(fmt::format("it has {} CELL_TYPES for {} CELLS", count, cells));
        }
        endLine();
        addCells([&] { return file_.integer(4); });
    }

    template <class NextType>
    void addCells(const NextType& nextType) {
        std::vector<std::uint32_t> nodes;
        for (std::size_t i = 1; i < starts_.size(); ++i, ++cell_) {
            nodes.clear();
            for (const std::int64_t index : std::span(indices_).subspan(starts_[i - 1], starts_[i] - starts_[i - 1])) {
                if (static_cast<std::size_t>(index) >= mesh_.pointCount()) {
                    throw InputError(fmt::format("cell {} names point {}, and the file has {}, counted from 0", cell_,
                                                 index, mesh_.pointCount()));
                }
                nodes.push_back(static_cast<std::uint32_t>(index));
            }
            addCell(nextType(), nodes);
        }
        starts_.clear();
    }

    void addCell(std::int64_t number, std::span<std::uint32_t> nodes) {
        const VtkCellType type = vtkCellTypeOf(number, cell_);
        // These two count their corners in rows, and the others go round.
        for (std::size_t i = 3; (number == kVtkPixel || number == kVtkVoxel) && i < nodes.size(); i += 4) {
            std::swap(nodes[i - 1], nodes[i]);
        }
        if (number != kVtkStrip) {
            mesh_.addCell(cell_, type.shape, type.corners == 0 ? nodes.size() : type.corners, nodes);
            return;
        }
        for (std::size_t i = 2; i < nodes.size(); ++i) {
            // A strip turns a corner by naming a point twice.
            const std::array corners{nodes[i - 2 + i % 2], nodes[i - 1 - i % 2], nodes[i]};
            if (corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0]) {
                mesh_.addCell(cell_, type.shape, corners.size(), corners);
            }
        }
    }

    MeshScanner file_;
    CellMesh mesh_{"point", "cell"};
    std::vector<std::int64_t> starts_, indices_;  ///< Of the cells that have been read and not yet added.
    std::int64_t cell_ = 0;
};

}  // namespace

ImportedMesh parseVtk(std::string_view bytes, std::string_view source) {
    return naming(source, [&] { return VtkReader(bytes).read().finish(source); });
}

}  // namespace scree
