#include "cli/commands.hpp"
#include "cli/program.hpp"

int main(int argc, char** argv) {
    return stockade::cli::run_program(stockade::cli::all_commands(), {argv, argv + argc});
}
