"""The addresses of the simulator."""

from django.urls import path

from tables.simulations import views

urlpatterns = [
    path("simulator/", views.new_run, name="simulator"),
    path("simulator/ramp/", views.ramp_reading, name="simulator_ramp"),
    path("simulator/<slug:token>/", views.run_page, name="simulation"),
    path("simulator/<slug:token>/progress/", views.progress, name="simulation_progress"),
    path("simulator/<slug:token>/cancel/", views.cancel, name="simulation_cancel"),
    path("simulator/<slug:token>/results.json", views.results_json, name="simulation_json"),
    path("simulator/<slug:token>/true-counts.csv", views.counts_csv, name="simulation_csv"),
]
