// A fixture for tests that run the program as its users do, in a folder of their own.
#pragma once

#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/json.hpp"
#include "testing/files.hpp"

namespace stockade::test {

class CommandFixture : public testing::Test {
protected:
    /// Copies what a folder of corpora/ holds into the test's folder, under `name`.
    void bring(const std::string& corpus, const std::string& name = "mod") const {
        remove_all(folder / name);
        copy(source_path("corpora/" + corpus), folder / name, std::filesystem::copy_options::recursive);
    }

    /// Replaces the first `from` in a file of the test's folder.
    void edit(const std::string& file, const std::string& from, const std::string& to) {
        std::string text = read_file(folder / file);
        ASSERT_THAT(text, testing::HasSubstr(from));
        folder.write(file, text.replace(text.find(from), from.size(), to));
    }

    ShellResult run(const std::string& command) const { return shell(command, folder.path()); }
    Json json_of(const std::string& command) const { return parse_json(run(command + " --json").out, command); }
    Json json_in(const std::string& file) const { return parse_json(read_file(folder / file), file); }

    /// "severity id" for each finding that is no note, most severe first.
    static std::vector<std::string> outline_of(const Json& output) {
        std::vector<std::string> outline;
        for (const Json& finding : output["findings"]) {
            if (finding["severity"] != "note")
                outline.push_back(finding.value("severity", "") + " " + finding.value("id", ""));
        }
        return outline;
    }

    /// The first finding with that id, or an empty object.
    static Json finding_in(const Json& output, const std::string& id) {
        for (const Json& finding : output["findings"]) {
            if (finding["id"] == id) return finding;
        }
        return Json::object();
    }

    TemporaryFolder folder;
};

}  // namespace stockade::test
