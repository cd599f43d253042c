"""What a browser needs to add the site to the home screen."""

import json


def test_a_members_only_site_can_be_installed(browser, start_site):
    site = start_site(SWEEPER_MEMBERS_ONLY="true")
    with browser.new_context(base_url=site.url) as context:
        page = context.new_page()
        complaints = []
        page.on("console", lambda message: complaints.append(message.text))
        page.goto("/")
        tools = context.new_cdp_session(page)
        read = tools.send("Page.getAppManifest")
        assert read["errors"] == []
        manifest = json.loads(read["data"])
        assert (manifest["name"], manifest["display"]) == ("Sweeper", "standalone")
        assert page.request.get(manifest["start_url"]).ok

        sizes = {icon["src"]: icon["sizes"] for icon in manifest["icons"]}
        sizes[page.get_attribute("link[rel=apple-touch-icon]", "href")] = "180x180"
        assert set(sizes.values()) == {"180x180", "192x192", "512x512"}
        measure = """async (src) => {
            const image = Object.assign(new Image(), { src });
            await image.decode();
            return `${image.naturalWidth}x${image.naturalHeight}`;
        }"""
        assert {src: page.evaluate(measure, src) for src in sizes} == sizes
        assert complaints == []
