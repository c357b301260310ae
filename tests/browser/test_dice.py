import shutil

from click.testing import CliRunner
from playwright.sync_api import expect

from tests.browser.proxies import free_port
from tests.served import SERVER, Hosted
from webboard.cli import main


def test_an_open_page_shows_each_new_seal_and_tells_when_one_is_lost(seat, tmp_path):
    data, backup, port = tmp_path / "data", tmp_path / "backup", free_port()
    with Hosted(data, *SERVER, port=port) as hosted:
        token, _, _ = hosted.game(scenario="example-a")
        page = seat().open(f"{hosted.url}/play#{token}").page

        def seals():
            return [seal["hash"] for seal in hosted.call("GET", "/api/dice", token).json()["seals"]]

        expect(page.locator("#seal")).to_have_text(f"Dice sealed with the hash {seals()[0][:16]}…")
        assert CliRunner().invoke(main, ["backup", str(backup), "--data", str(data)]).exit_code == 0
        expect(page.locator("#seal")).to_contain_text("sealed anew (seed 2)")
        _, second = seals()
        expect(page.locator("#seal")).to_contain_text(second[:16])
        expect(page.locator("#trouble")).to_be_hidden()
    with Hosted(shutil.copytree(backup, tmp_path / "restored"), *SERVER, port=port):
        expect(page.locator("#trouble")).to_contain_text("put back to an earlier copy")
        expect(page.locator("#seal")).to_contain_text(seals()[1][:16])
        page.get_by_role("button", name="Dice", exact=True).click()
        expect(page.locator("#luck .refusal")).to_contain_text(second)
