    Examples:
      | OS      | Browser | Payment       | Gift | order                         |
      | Windows | Firefox | cash          | yes  | Browser > Payment > Gift > OS |
      | macOS   | Safari  | cash          | no   | OS > Payment > Gift > Browser |
      | Windows | FF      | card          | yes  | Payment > OS > Gift > Browser |
      | Linux   | Chrome  | cash          | yes  | OS > Gift > Browser > Payment |
      | macOS   | Chrome  | card          | no   | Gift > OS > Payment > Browser |
      | Linux   | Chrome  | card          | no   | Browser > Payment > OS > Gift |
      | macOS   | Safari  | card          | yes  | Gift > Browser > Payment > OS |
      | Linux   | Firefox | cash          | no   | Gift > Payment > Browser > OS |
      | macOS   | Chrome  | cash          | yes  | Payment > Browser > OS > Gift |
      | Linux   | FF      | card          | yes  | Gift > OS > Browser > Payment |
      | Windows | Chrome  | card          | no   | OS > Payment > Gift > Browser |
      | Windows | Chrome  | cash          | no   | Browser > Gift > OS > Payment |
      | Linux   | Firefox | ~expired card | yes  | Browser > Payment > Gift > OS |
      | macOS   | Safari  | ~expired card | yes  | Gift > OS > Payment > Browser |
      | Linux   | Chrome  | ~expired card | no   | OS > Browser > Gift > Payment |
      | Windows | Chrome  | ~expired card | no   | Payment > OS > Browser > Gift |
      | macOS   | FF      | card          | no   | Browser > Payment > OS > Gift |
      | macOS   | Safari  | card          | no   | OS > Payment > Browser > Gift |
      | macOS   | Safari  | cash          | yes  | OS > Browser > Payment > Gift |
      | macOS   | Safari  | ~expired card | yes  | Gift > Browser > Payment > OS |
      | Windows | Firefox | ~expired card | no   | OS > Gift > Payment > Browser |
      | macOS   | FF      | card          | no   | Gift > OS > Payment > Browser |
