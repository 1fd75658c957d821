#include <algorithm>
#include <utility>
#include <vector>

#include <boost/beast/core/detail/base64.hpp>
#include <fmt/core.h>
#include <pugixml.hpp>

#include "base/text.hpp"
#include "formats/roblox/model_file.hpp"

namespace stockade::roblox {
namespace {

class XmlModelReader {
public:
    XmlModelReader(std::string_view text, const std::string& file) : text_(text), file_(file) {}

    void add_to(InstanceTree& tree, InstanceId parent) {
        keeps_properties_ = tree.keeps_properties;
        pugi::xml_document document;
        // For each open element: its next `Item`, and its own instance.
        std::vector<std::pair<pugi::xml_node, InstanceId>> open = {{parse(document).child("Item"), parent}};
        while (!open.empty()) {
            const auto [item, holder] = open.back();
            if (!item) {
                open.pop_back();
                continue;
            }
            open.back().first = item.next_sibling("Item");
            open.emplace_back(item.child("Item"), tree.add(holder, read_item(item), file_));
        }
    }

private:
    pugi::xml_node parse(pugi::xml_document& document) {
        const pugi::xml_parse_result result = document.load_buffer(
            text_.data(), text_.size(), pugi::parse_default | pugi::parse_ws_pcdata_single, pugi::encoding_utf8);
        const pugi::xml_node top = document.document_element();
        if (std::string_view(top.name()) != "roblox") {
            throw InputError({file_}, "this is not a Roblox place or model", "save it from Studio with Save to File");
        }
        if (!result) fail(result.offset, to_lower(result.description()));
        if (top.next_sibling().type() == pugi::node_element)
            fail(top.next_sibling().offset_debug(), "more follows its end");
        if (const std::string_view version = top.attribute("version").as_string("4"); version != "4") {
            fail(top.offset_debug(), fmt::format("it is of version \"{}\", and we read version 4", version));
        }
        return top;
    }

    Instance read_item(pugi::xml_node item) {
        Instance instance{.class_name = item.attribute("class").value(), .line = line_at(item.offset_debug())};
        if (instance.class_name.empty()) fail(item.offset_debug(), "this Item has no class");
        instance.name = instance.class_name;
        for (const pugi::xml_node property : item.child("Properties")) {
            switch (property_of(instance.class_name, property.attribute("name").value())) {
                case Property::name: instance.name = text_of(property); break;
                case Property::text: instance.text = text_of(property); break;
                case Property::number: instance.number = number_of(property, property); break;
                case Property::size:
                    instance.size = {number_of(property.child("X"), property), number_of(property.child("Y"), property),
                                     number_of(property.child("Z"), property)};
                    break;
                case Property::other:
                    if (keeps_properties_) keep(property, instance);
                    break;
            }
        }
        if (keeps_properties_) instance.referent = item.attribute("referent").value();
        return instance;
    }

    void keep(pugi::xml_node property, Instance& instance) {
        const std::string_view name = kept_property(property.attribute("name").value());
        if (name.empty()) return;
        if (std::optional<PropertyValue> value = value_of(property))
            instance.properties.emplace_back(name, std::move(*value));
    }

    /// None for a type that is not read.
    std::optional<PropertyValue> value_of(pugi::xml_node property) {
        const std::string_view type = property.name();
        if (type == "bool") return text_of(property) == "true";
        if (type == "string") return text_of(property);
        if (type == "Ref") return Reference{text_of(property)};
        if (type == "BinaryString") return from_base64(text_of(property));
        if (type == "float" || type == "double" || type == "int" || type == "int64" || type == "token")
            return number_of(property, property);
        if (type == "Color3uint8") {
            const std::uint32_t packed = property.text().as_uint();
            return std::vector{(packed >> 16 & 255) / 255.0, (packed >> 8 & 255) / 255.0, (packed & 255) / 255.0};
        }
        std::vector<double> numbers;
        for (const pugi::xml_node each : type == "OptionalCoordinateFrame" ? property.child("CFrame") : property) {
            if (each.type() == pugi::node_element && (type == "Vector3" || type == "Color3" || type.ends_with("Frame")))
                numbers.push_back(number_of(each, property));
        }
        return numbers.size() == 3 || numbers.size() == 12 ? std::optional<PropertyValue>(numbers) : std::nullopt;
    }

    static std::string from_base64(std::string text) {
        namespace base64 = boost::beast::detail::base64;
        std::erase_if(text, [](char letter) { return letter <= ' '; });
        std::string bytes(base64::decoded_size(text.size() + 3), '\0');
        bytes.resize(base64::decode(bytes.data(), text.data(), text.size()).first);
        return bytes;
    }

    /// A script that holds "]]>" is saved in several sections.
    static std::string text_of(pugi::xml_node element) {
        std::string text;
        for (const pugi::xml_node piece : element) text += piece.value();
        return text;
    }

    double number_of(pugi::xml_node element, pugi::xml_node property) {
        std::string text = text_of(element);
        text.erase(0, text.find_first_not_of(" \t\n+"));
        text.erase(text.find_last_not_of(" \t\n") + 1);
        if (const auto number = parse_number<double>(text)) return *number;
        fail(property.offset_debug(), fmt::format("\"{}\" is not a number", text.substr(0, 40)));
    }

    /// Items come in the order of the file, so the count goes on from the last.
    std::int32_t line_at(std::size_t offset) {
        if (offset < counted_to_) counted_to_ = line_ends_ = 0;
        for (; counted_to_ < std::min(offset, text_.size()); ++counted_to_) {
            const std::string_view rest = text_.substr(counted_to_);
            if (rest[0] == '\n' || (rest[0] == '\r' && !rest.starts_with("\r\n"))) ++line_ends_;
        }
        return line_ends_ + 1;
    }

    [[noreturn]] void fail(std::size_t offset, std::string_view cause) {
        throw InputError(pointing_at(text_, std::min(offset, text_.size()),
                                     {{file_, line_at(offset)},
                                      fmt::format("this Roblox file is damaged: {}", cause),
                                      "save it again from Studio, or look for a merge that went wrong"}));
    }

    std::string_view text_;
    const std::string& file_;
    bool keeps_properties_ = false;
    std::size_t counted_to_ = 0;
    std::int32_t line_ends_ = 0;
};

}  // namespace

void add_xml_model(InstanceTree& tree, InstanceId parent, std::string_view text, const std::string& file) {
    XmlModelReader(text, file).add_to(tree, parent);
}

}  // namespace stockade::roblox
