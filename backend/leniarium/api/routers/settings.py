"""Presets, and the settings that a launch form is made from."""

from typing import Any

from fastapi import APIRouter

from leniarium.api.launching import available_cores, checked
from leniarium.api.schemas.runs import CheckedSettings, Preset, SettingsChoice
from leniarium.api.services import Served
from leniarium.search.presets import load_settings, preset_names
from leniarium.search.settings import Settings

router = APIRouter(tags=["settings"])


@router.get("/presets")
def list_presets(services: Served) -> list[Preset]:
    cores = available_cores(services)
    presets = {name: load_settings(name) for name in preset_names()}
    return [
        Preset(name=name, description=settings.description, **dict(checked(settings, cores)))
        for name, settings in presets.items()
    ]


@router.get("/settings/schema")
def get_settings_schema() -> dict[str, Any]:
    """The JSON schema of a run's settings, with their help and limits."""
    return Settings.model_json_schema()


@router.post("/settings/check")
def check_settings(body: SettingsChoice, services: Served) -> CheckedSettings:
    """The settings that a launch would use, and how long it would take. Nothing is started."""
    return checked(load_settings(body.preset, body.overrides), available_cores(services))
