#include "formats/config/stock.hpp"

#include "formats/config/parser.hpp"

namespace stockade::embedded {
extern const std::string_view stock_config_text;
}

namespace stockade::config {

ConfigFile stock_config() {
    return parse_config({std::string(stock_file_name), std::string(embedded::stock_config_text)});
}

}  // namespace stockade::config
