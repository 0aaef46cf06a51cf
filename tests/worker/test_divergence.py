from support.processes import Service
from support.runs import TINY_THESIS


def test_a_run_whose_vae_diverges_fails_alone_and_can_be_resumed(installation):
    with Service(installation.data_dir, env=installation.environment()) as service:
        wild = service.launch("thesis-2", **TINY_THESIS | {"descriptor.rate": 1e6})
        sound = service.launch("thesis-2", **TINY_THESIS)
        failed = service.wait_for_run(wild, "failed")
        assert "diverged" in failed["error"] and "descriptor.rate" in failed["error"]

        resumed = service.client.post(f"/api/runs/{wild}/resume").raise_for_status().json()
        assert (resumed["status"], resumed["error"]) == ("queued", None)
        # The same seed leads to the same end.
        assert service.wait_for_run(wild, "failed")["error"] == failed["error"]
        assert service.wait_for_run(sound)["generation"] == TINY_THESIS["generations"]
