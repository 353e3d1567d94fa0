"""The addresses of the simulator."""

from django.urls import path

from tables.simulations.views import compare, new_run, runs

urlpatterns = [
    path("simulator/", new_run.new_run, name="simulator"),
    path("simulator/ramp/", new_run.ramp_reading, name="simulator_ramp"),
    path("simulator/compare/", compare.compare, name="simulator_compare"),
    path("simulator/<slug:token>/", runs.run_page, name="simulation"),
    path("simulator/<slug:token>/progress/", runs.progress, name="simulation_progress"),
    path("simulator/<slug:token>/prices/", runs.prices, name="simulation_prices"),
    path("simulator/<slug:token>/deal/", runs.deal, name="simulation_deal"),
    path("simulator/<slug:token>/save-ramp/", runs.save_ramp, name="simulation_save_ramp"),
    path("simulator/<slug:token>/cancel/", runs.cancel, name="simulation_cancel"),
    path("simulator/<slug:token>/results.json", runs.results_json, name="simulation_json"),
    path("simulator/<slug:token>/true-counts.csv", runs.counts_csv, name="simulation_csv"),
]
