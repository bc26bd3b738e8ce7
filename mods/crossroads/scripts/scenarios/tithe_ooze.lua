local rl = require("riftloom")
local trials = require("emblem.lib.trials")

return rl.scenarios:define(trials.scenario("crossroads:tithe_ooze"))
