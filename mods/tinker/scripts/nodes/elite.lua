return require("core.lib.nodes"):define(require("tinker.lib.run.fights").node("elite", "accent"))
