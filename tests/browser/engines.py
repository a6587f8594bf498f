"""Chromium, Firefox and WebKit behind the few actions that tests of all three need."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from browsing import PATIENCE, python_ready
from playwright.sync_api import Error, expect
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.support.wait import WebDriverWait

DRIVER_ERRORS = (Error, WebDriverException)


class PlaywrightTab:
    def __init__(self, page):
        self.page = page

    @property
    def document(self):
        return self.page

    def another(self):
        return type(self)(self.page.context.new_page())

    def close(self):
        self.page.close()

    def visit(self, url):
        self.page.goto(url)

    def evaluate(self, function):
        return self.document.evaluate(function)

    def open(self, url):
        self.page.goto(url)
        python_ready(self.page)

    def click(self, selector):
        self.document.locator(selector).first.click()

    def drag(self, selector, to_x):
        box = self.document.locator(selector).first.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(to_x, y, steps=4)
        self.page.mouse.up()

    def replace_text(self, selector, text):
        self.click(selector)
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.type(text)

    def paste(self, selector, text):
        self.click(selector)
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)

    def upload(self, selector, path):
        self.document.locator(selector).set_input_files(path)

    def shows(self, selector, text):
        expect(self.document.locator(selector).first).to_contain_text(text, timeout=PATIENCE)


class FirefoxTab(PlaywrightTab):
    paste = PlaywrightTab.replace_text  # Its driver can only type.


class FramedTab(PlaywrightTab):
    """Acts on the one frame in its page."""

    @property
    def document(self):
        return self.page.locator("iframe").element_handle().content_frame()


class SeleniumTab:
    def __init__(self, driver):
        self._driver = driver
        self.window = driver.current_window_handle
        driver.implicitly_wait(PATIENCE / 1000)

    @property
    def driver(self):
        """One driver serves every tab, so it is turned to this one first."""
        if self._driver.current_window_handle != self.window:
            self._driver.switch_to.window(self.window)
        return self._driver

    def another(self):
        self.driver.switch_to.new_window("window")  # WebKit draws no tab but its first.
        self._driver.set_window_size(1366, 900)
        return SeleniumTab(self._driver)

    def visit(self, url):
        self.driver.get(url)

    def evaluate(self, function):
        return self.driver.execute_script(f"return ({function})()")

    def open(self, url):
        self.driver.get(url)
        marks = "return performance.getEntriesByName('python-ready').length"
        self.until(lambda: self.driver.execute_script(marks), "Python did not start")

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def until(self, condition, message):
        WebDriverWait(self.driver, PATIENCE / 1000).until(lambda _: condition(), message)

    def click(self, selector):
        element = self.find(selector)
        self.until(lambda: element.is_enabled() and element.is_displayed(), selector)
        self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", element)
        element.click()

    def drag(self, selector, to_x):
        measure = "return arguments[0].getBoundingClientRect().toJSON()"
        box = self.driver.execute_script(measure, self.find(selector))
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        actions = webdriver.ActionChains(self.driver).w3c_actions
        pointer = actions.pointer_action
        pointer.move_to_location(x, y).pointer_down().move_to_location(to_x, y).pointer_up()
        actions.perform()

    def replace_text(self, selector, text):
        self.click(selector)
        control = webdriver.Keys.CONTROL
        webdriver.ActionChains(self.driver).key_down(control).send_keys("a").key_up(
            control
        ).perform()
        webdriver.ActionChains(self.driver).send_keys(text).perform()

    paste = replace_text

    def upload(self, selector, path):
        self.find(selector).send_keys(str(path))

    def shows(self, selector, text):
        self.until(lambda: text in self.find(selector).get_property("textContent"), text)


def program(*names):
    """The path of one of these programs. The test is skipped without it."""
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"no {names[0]}")


@contextmanager
def firefox(playwright):
    path = program("firefox-esr", "firefox")
    browser = playwright.firefox.launch(channel="moz-firefox", executable_path=path)
    try:
        context = browser.new_context(viewport={"width": 1366, "height": 768})
        yield FirefoxTab(context.new_page())
    finally:
        browser.close()


@contextmanager
def webkit():
    """WebKitGTK has no headless mode, so it gets a virtual screen."""
    driver_path = program("WebKitWebDriver")
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="ascii") as screen:
        try:
            variables = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(driver_path, env=variables)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service=service) as driver:
                driver.set_window_size(1366, 900)
                yield SeleniumTab(driver)
        finally:
            screen.terminate()
