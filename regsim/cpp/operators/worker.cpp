// The main of an operator's host half. It tells regsim the definitions, and then runs the tiling for each call.
#include <unistd.h>

#include "regsim/host/requests.h"
#include "regsim/host/tiling_data.h"
#include "regsim/operator/definition.h"
#include "regsim/operator/support.h"

namespace {
using __regsim_json::Object;
using __regsim_json::of;

constexpr size_t TILING_CAPACITY = 64 << 10;

std::string definitions()
{
    Object operators, classes, fields, all;
    for (const auto& [type, make] : ops::__Registered::all().definitions) {
        ops::OpDef definition = make();
        for (const auto& [key, config] : ops::__Registered::all().configs) {
            auto& chips = definition.AICore().__chips.all;
            if (key.first == type) {
                chips.emplace_front(key.second, config());  // so that AddConfig outranks it
            }
        }
        operators.__put(type, definition.__json());
    }
    std::vector<std::vector<std::string>> rows;
    for (const auto* each = __regsim::TilingRecord::latest; each; each = each->earlier) {
        rows.push_back({each->owner, each->type, each->name, std::to_string(each->count)});
    }
    Object tiled;
    for (const auto& [type, functions] : gert::__implementations()) {
        if (functions.tiling) {
            tiled.__put(type, of(functions.inputs_dependency));
        }
    }
    all.__put("operators", operators.__json());
    all.__put("records", of(rows));
    all.__put("tiled", tiled.__json());
    return all.__json();
}

// A call is a row of 64-bit words, which tilings.py writes.
struct Reader {
    int64_t* at;

    int64_t number() { return *at++; }
    float real() { return *reinterpret_cast<double*>(at++); }
    char* bytes()
    {
        const int64_t words = number();
        return words ? reinterpret_cast<char*>((at += words) - words) : nullptr;
    }
    template <typename Read> auto list(Read read)
    {
        std::vector<decltype(read())> items;
        for (int64_t left = number(); left; --left) {
            items.push_back(read());
        }
        return items;
    }
    std::vector<int64_t> numbers() { return list([&] { return number(); }); }

    gert::Tensor tensor()
    {
        const auto type = ge::DataType(number());
        const auto format = ge::Format(number());
        gert::StorageShape shape;
        for (int64_t size : numbers()) {
            shape.MutableOriginShape().AppendDim(size);
            shape.MutableStorageShape().AppendDim(size);
        }
        char* data = bytes();
        return {shape, {format, format}, data ? gert::kOnHost : gert::kOnDeviceHbm, type, data};
    }

    void attribute(gert::OpTilingContextBuilder& builder)
    {
        const std::string kind = bytes();
        kind == "Bool"        ? builder.AppendAttr(number() != 0)
        : kind == "Int"       ? builder.AppendAttr(number())
        : kind == "Float"     ? builder.AppendAttr(real())
        : kind == "String"    ? builder.AppendAttr(ge::AscendString(bytes()))
        : kind == "ListBool"  ? builder.AppendAttr(list([&] { return number() != 0; }))
        : kind == "ListInt"   ? builder.AppendAttr(numbers())
        : kind == "ListFloat" ? builder.AppendAttr(list([&] { return real(); }))
                              : builder.AppendAttr(list([&] { return numbers(); }));
    }
};

// Returns JSON, a zero byte and the tiling's data.
std::string tiling(Reader call)
{
    alarm(call.number());
    const char* type = call.bytes();
    std::vector<uint32_t> counts[2];
    std::vector<gert::Tensor*> sides[2];
    std::deque<gert::Tensor> tensors;
    for (int side = 0; side < 2; ++side) {
        for (int64_t count : call.numbers()) {
            for (counts[side].push_back(count); count; --count) {
                sides[side].push_back(&tensors.emplace_back(call.tensor()));
            }
        }
    }
    static fe::PlatFormInfos platform;
    gert::OpTilingContextBuilder builder;
    builder.OpType(type).OpName(type).IOInstanceNum(counts[0], counts[1]).InputTensors(sides[0]).OutputTensors(sides[1]);
    builder.PlatformInfo(&platform).TilingDataSize(TILING_CAPACITY);
    for (int64_t left = call.number(); left; --left) {
        call.attribute(builder);
    }
    auto holder = builder.Build();
    gert::TilingContext& context = *holder.GetContext();

    std::string log;
    __regsim_logged_errors = &log;
    const auto& functions = gert::__implementations()[type];
    static std::map<std::string, void*> compile_infos;
    ge::graphStatus status = ge::GRAPH_SUCCESS;
    if (functions.tiling_parse && !compile_infos[type]) {
        gert::TilingParseContext parsing = {context, functions.compile_info_creator(), &platform};
        status = functions.tiling_parse(&parsing);
        compile_infos[type] = status == ge::GRAPH_SUCCESS ? parsing.__compile_info : nullptr;
    }
    context.__compile_info = compile_infos[type];
    status = status == ge::GRAPH_SUCCESS ? functions.tiling(&context) : status;
    __regsim_logged_errors = nullptr;
    alarm(0);

    const gert::TilingData& data = *context.GetRawTilingData();
    Object result;
    result.__put("accepts", of(status == ge::GRAPH_SUCCESS));
    result.__put("log", of(log));
    result.__put("key", of(context.GetTilingKey()));
    result.__put("blocks", of(context.GetBlockDim()));
    result.__put("workspaces", of(context.__workspaces));
    result.__put("size", of(data.GetDataSize()));
    return result.__json() + '\0' + std::string(static_cast<const char*>(data.GetData()), std::min(data.GetDataSize(), TILING_CAPACITY));
}
}  // namespace

int main()
{
    for (std::string reply = definitions();;) {
        std::fflush(nullptr);
        std::vector<int64_t> call(__regsim_request("reply", (long)reply.data(), reply.size()));
        __regsim_request("next", (long)call.data());
        reply = tiling({call.data()});
    }
}
