<?xml version="1.0" encoding="utf-8"?>
<testsuites>
  <testsuite name="pytest" tests="16" failures="2" skipped="1">
    <testcase classname="tests.test_payments" name="test_pay[chrome-card-USD-guest]"/>
    <testcase classname="tests.test_payments" name="test_pay[chrome-card-JPY-member]"/>
    <testcase classname="tests.test_payments" name="test_pay[chrome-paypal-EUR-member]"/>
    <testcase classname="tests.test_payments" name="test_pay[chrome-paypal-JPY-guest]"><failure message="amount has decimals"/></testcase>
    <testcase classname="tests.test_payments" name="test_pay[chrome-invoice-USD-member]"/>
    <testcase classname="tests.test_payments" name="test_pay[firefox-card-EUR-guest]"/>
    <testcase classname="tests.test_payments" name="test_pay[firefox-card-JPY-guest]"/>
    <testcase classname="tests.test_payments" name="test_pay[firefox-paypal-USD-guest]"/>
    <testcase classname="tests.test_payments" name="test_pay[firefox-paypal-JPY-member]"><failure message="amount has decimals"/></testcase>
    <testcase classname="tests.test_payments" name="test_pay[firefox-invoice-EUR-member]"/>
    <testcase classname="tests.test_payments" name="test_pay[safari-card-USD-member]"/>
    <testcase classname="tests.test_payments" name="test_pay[safari-card-EUR-guest]"/>
    <testcase classname="tests.test_payments" name="test_pay[safari-paypal-USD-member]"/>
    <testcase classname="tests.test_payments" name="test_pay[safari-paypal-EUR-guest]"/>
    <testcase classname="tests.test_payments" name="test_pay[safari-invoice-EUR-member]"><skipped message="no sandbox account"/></testcase>
    <testcase classname="tests.test_payments" name="test_pay[chrome-invoice-EUR-member]"/>
  </testsuite>
</testsuites>
